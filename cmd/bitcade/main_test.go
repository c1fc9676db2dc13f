package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/charmap"

	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"bitcade": main})
}

// TestCommands runs testdata/*.txtar. Beside testscript's own commands they have:
//
//	status N bitcade ARGS…   run, and want exit status N
//	needs v1|v2              skip unless that board's MicroPython is at hand, and make it so
//	ansi FILE…               save again as Windows-1252
//	flashes FILE.hex         every DAPLink reads it rightly
//	needs go                 skip unless Go is, and let it use its build cache but no module
//	$ROOT                    the root of the checkout
func TestCommands(t *testing.T) {
	root, err := filepath.Abs("../..")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("BITCADE_HOME", filepath.Join(env.WorkDir, ".bitcade"))
			env.Setenv("BITCADE_OFFLINE", "1")
			env.Setenv("ROOT", root)
			env.Values[testKey{}] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": wantStatus, "needs": needs, "ansi": saveAsANSI, "flashes": wantFlashes,
		},
	})
}

type testKey struct{}

func wantStatus(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		status = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func needs(ts *testscript.TestScript, _ bool, args []string) {
	t := ts.Value(testKey{}).(testing.TB)
	switch args[0] {
	case "go":
		cache, err := exec.CommandContext(t.Context(), testenv.Program(t, "go", "golang"), "env", "GOCACHE").Output()
		ts.Check(err)
		ts.Setenv("GOCACHE", strings.TrimSpace(string(cache)))
		ts.Setenv("GOMODCACHE", ts.MkAbs("no-modules"))
		ts.Setenv("GOPROXY", "off")
		ts.Setenv("GOFLAGS", "-trimpath") // so that the cache serves another folder
	case "v1":
		testenv.MicroPython101(t) // found where Debian puts it
	default:
		ts.Check(ts.Exec("bitcade", "firmware", "add", testenv.MicroPython212(t)))
	}
}

func saveAsANSI(ts *testscript.TestScript, _ bool, files []string) {
	for _, file := range files {
		text, err := charmap.Windows1252.NewEncoder().String(ts.ReadFile(file))
		ts.Check(err)
		ts.Check(os.WriteFile(ts.MkAbs(file), []byte(text), 0o644))
	}
}

func wantFlashes(ts *testscript.TestScript, _ bool, args []string) {
	t, path := ts.Value(testKey{}).(testing.TB), ts.MkAbs(args[0])
	hextest.WantFlashes(t, []byte(ts.ReadFile(path)), hextest.Load(t, path).Images...)
}
