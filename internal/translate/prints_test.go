package translate_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"bitcade/internal/testenv"
	"bitcade/internal/translate"
)

// underGo compiles the samples with the Go toolchain, and returns what each prints.
func underGo(t *testing.T, samples []sample) []string {
	t.Helper()
	const separator = "\x00"
	files := map[string]string{"go.mod": "module bitcade\ngo 1.26\n", "microbit/board.go": "package microbit\ntype Board struct{}\n"}
	var imports, calls string
	for i, s := range samples {
		// Its package variables are set and its init functions run as main starts, so they must not print.
		files[fmt.Sprintf("p%d/game.go", i)] = s.source
		imports += fmt.Sprintf("import p%[1]d \"bitcade/p%[1]d\"\n", i)
		calls += fmt.Sprintf("run(func() { p%d.Play(nil) })\n", i)
	}
	files["main.go"] = fmt.Sprintf(`package main
		import "fmt"
		%s
		func run(play func()) {
			defer func() {
				if recover() != nil {
					fmt.Println("panic")
				}
				fmt.Print(%q)
			}()
			play()
		}
		func main() {
			%s
		}`, imports, separator, calls)
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	run := exec.CommandContext(t.Context(), testenv.Program(t, "go", "golang"), "run", "-trimpath", ".")
	run.Dir, run.Env = dir, append(os.Environ(), "GOWORK=off", "GOFLAGS=")
	printed, err := run.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	return strings.Split(string(printed), separator)
}

func wantSameAsGo(t *testing.T, samples []sample) {
	wanted := underGo(t, samples)
	for i, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			if strings.HasSuffix(wanted[i], "panic\n") != strings.HasSuffix(s.name, "fails") || wanted[i] == "" {
				t.Fatalf("a sample must print, and be named …fails if it panics. Go printed:\n%s", wanted[i])
			}
			translation := translated(t, s.files(), "")
			for _, r := range runtimes {
				t.Run(r.name, func(t *testing.T) {
					// Each form is tried on one V1 firmware at least.
					forms := []translate.Python{translation.Modules, translate.Split(s.files(), 2)}
					if r.name == "1.1.1" {
						forms = forms[:1]
					} else if r.name == "2.1.2" {
						forms = []translate.Python{translation.OneFile}
					}
					for _, python := range forms {
						printed, failure := output(t, r.start(t, 1, python.Files...))
						if printed != wanted[i] || strings.Contains(failure, "MemoryError") || strings.Contains(failure, "NameError") || strings.Contains(failure, "SyntaxError") {
							t.Fatalf("Go printed:\n%s\nMicroPython printed:\n%s%s\n%s", wanted[i], printed, failure, listing(python))
						}
					}
				})
			}
		})
	}
}

func TestSamplesPrintTheSameAsUnderGo(t *testing.T) {
	wantSameAsGo(t, samples(t, "prints"))
}
