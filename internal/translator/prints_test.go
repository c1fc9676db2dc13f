package translator_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/internal/support/testenv"
	"bitcade/internal/translator"
)

// underGo compiles the samples with the Go toolchain, and returns what each prints.
func underGo(t *testing.T, samples []sample) []string {
	t.Helper()
	const separator = "\x00"
	files := map[string]string{"go.mod": "module bitcade\ngo 1.26\n", "microbit/board.go": "package microbit\ntype Board struct{}\nconst size = 5\n"}
	for _, file := range readFolder(t, "../../microbit") {
		if strings.HasPrefix(file.Name, "image") {
			files["microbit/"+file.Name] = string(file.Data)
		}
	}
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
	writeFiles(t, dir, files)
	run := exec.CommandContext(t.Context(), testenv.Program(t, "go", "golang"), "run", "-trimpath", ".")
	run.Dir, run.Env = dir, append(os.Environ(), "GOWORK=off", "GOFLAGS=")
	printed, err := run.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	return strings.Split(string(printed), separator)
}

// ourFault matches the exceptions that no panic of Go's should become.
var ourFault = regexp.MustCompile(`MemoryError|NameError|SyntaxError|ImportError|recursion`)

func wantSameAsGo(t *testing.T, samples []sample) {
	wanted := underGo(t, samples)
	for i, s := range samples {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			isGenerated := strings.HasPrefix(s.name, "seed")
			if !isGenerated && strings.HasSuffix(wanted[i], "panic\n") != strings.HasSuffix(s.name, "fails") || wanted[i] == "" {
				t.Fatalf("a sample must print, and be named …fails if it panics. Go printed:\n%s", wanted[i])
			}
			translation := translated(t, s.files(), "")
			forms := map[string][]translator.Python{
				"1.0.1": {translation.Modules, translator.Split(s.files(), 2)},
				"1.1.1": {translation.Modules},
				"2.1.2": {translation.OneFile},
			}
			for _, r := range runtimes {
				t.Run(r.name, func(t *testing.T) {
					for _, python := range forms[r.name] {
						printed, failure := output(t, r.start(t, 1, python.Files...))
						if isGenerated && r.model == model.V1 && strings.Contains(failure, "MemoryError") && strings.HasPrefix(wanted[i], strings.TrimSuffix(printed, "panic\n")) {
							t.Skip("too big for a V1")
						}
						if printed != wanted[i] || ourFault.MatchString(failure) {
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

func writeFiles(t *testing.T, dir string, files map[string]string) {
	t.Helper()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}
