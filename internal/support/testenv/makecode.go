package testenv

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/natefinch/atomic"
)

// MakeCode compiles a TypeScript program with MakeCode's own compiler and
// returns the path of the universal hex. Compiling takes seconds, so the result
// is cached beside the toolchain, which tools/makecode/install-toolchain.sh
// puts in the folder that PXT_HOME names.
//
// With no packages named, it has those of a new project in the editor.
func MakeCode(t testing.TB, source string, packages ...string) string {
	t.Helper()
	home := os.Getenv("PXT_HOME")
	if home == "" {
		Missing(t, "the MakeCode toolchain (run tools/makecode/install-toolchain.sh DIR and set PXT_HOME=DIR)")
	}
	hex := filepath.Join(home, "cache", fmt.Sprintf("%x.hex", sha256.Sum256([]byte(strings.Join(packages, ",")+source))))
	if _, err := os.Stat(hex); err == nil {
		return hex
	}
	built := compileMakeCode(t, source, packages)
	if err := errors.Join(os.MkdirAll(filepath.Dir(hex), 0o755), atomic.WriteFile(hex, strings.NewReader(built))); err != nil {
		t.Fatal(err)
	}
	return hex
}

func compileMakeCode(t testing.TB, source string, packages []string) string {
	t.Helper()
	node := Program(t, "node", "nodejs")
	driver := Path(t, "tools/makecode/makecode-build.js")
	dir := t.TempDir()
	input, output := filepath.Join(dir, "main.ts"), filepath.Join(dir, "main.hex")
	if err := os.WriteFile(input, []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	args := []string{driver, input, output}
	if len(packages) > 0 {
		args = append(args, strings.Join(packages, ","))
	}
	if log, err := exec.CommandContext(t.Context(), node, args...).CombinedOutput(); err != nil {
		t.Fatalf("compiling with MakeCode: %v\n%s", err, log)
	}
	built, err := os.ReadFile(output)
	if err != nil {
		t.Fatal(err)
	}
	return string(built)
}
