package translator_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"bitcade/internal/support/simtest"
	"bitcade/internal/support/testenv"
)

// tutorial puts together the files that docs/first-game.md has its reader write.
func tutorial(t *testing.T) (game, script, test string) {
	page, err := os.ReadFile("../../docs/first-game.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, block := range regexp.MustCompile("(?s)```(go|text)\n(.*?)```").FindAllStringSubmatch(string(page), -1) {
		switch {
		case block[1] == "text":
			script += block[2]
		case strings.Contains(block[2], "func Test"):
			test += block[2]
		default:
			game += block[2]
		}
	}
	if !strings.Contains(script, "expect") || test == "" {
		t.Fatal("the page has lost its script or its test")
	}
	return game, script, test
}

func TestTutorialScriptPassesOnFirmware(t *testing.T) {
	game, script, _ := tutorial(t)
	python := translated(t, sample{source: game}.files(), "").Modules
	onEachRuntime(t, func(t *testing.T, r runtime) { simtest.Run(t, r.start(t, 1, python.Files...), script) })
}

// Files that are named to the go command count as part of the module it is run in.
func TestTutorialGoTestPasses(t *testing.T) {
	game, _, test := tutorial(t)
	dir := t.TempDir()
	writeFiles(t, dir, map[string]string{"draw.go": game, "draw_test.go": test})
	run := exec.CommandContext(t.Context(), testenv.Program(t, "go", "golang"), "test", filepath.Join(dir, "draw.go"), filepath.Join(dir, "draw_test.go"))
	if printed, err := run.CombinedOutput(); err != nil || !strings.HasPrefix(string(printed), "ok") {
		t.Errorf("%v\n%s", err, printed)
	}
}
