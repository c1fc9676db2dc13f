package main

import (
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"bitcade/internal/support/testenv"
)

// A job is a command line on which two builds must agree.
type job struct {
	name   string
	args   []string
	home   string // with the firmware to use
	output string // the file that it writes, if any
}

var (
	// presses work every control, and last until a game of Catch the Bug has been scored.
	presses = strings.Repeat("press a; press b; press b; press ab; press a 400ms; wait 300ms; shake; wait 700ms;", 9) + "wait 3s"

	games = []string{"games/asteroids", "games/bug", "games/clicker", "internal/translator/testdata/games/*", "cmd/bitcade/starter"}
	class = []string{"testdata/class/*.py"}
	other = []string{"testdata/programs/*.py", "internal/emulator/arm/testdata/*.py"}
)

// jobs gives both builds this tree's files, so the built-in games are translated from their folders.
func jobs(bitcade, dir string) (all []job) {
	var firmware, home string
	add := func(verb, output string, programs []string, flags ...string) {
		for _, p := range programs {
			name := strings.Join([]string{verb, firmware, filepath.ToSlash(p)}, " ")
			all = append(all, job{name, append([]string{verb, p}, flags...), home, output})
		}
	}
	python, hex := filepath.Join(dir, "built.py"), filepath.Join(dir, "built.hex")
	firmware, home = "native", dir
	add("run", "", []string{"asteroids", "bug", "clicker", "clicker-original"}, "--json", "--do", strings.Repeat(presses+";", 5))
	firmware = "python"
	add("build", python, expand(games), "-o", python, "--no-trial")
	for _, f := range testenv.Firmwares {
		firmware, home = f.Version, filepath.Join(dir, f.Version)
		if said, status := (job{args: []string{"firmware", "add", f.Path}, home: home}).do(bitcade); status != 0 {
			log.Printf("MicroPython %s is left out: %s", f.Version, said[0])
			continue
		}
		add("run", "", expand(games, other, class), "--board", f.Board, "--json", "--do", presses)
		add("build", hex, expand(games, other), "--board", f.Board, "-o", hex)
		add("grade", "", expand(class), "--board", f.Board, "--details")
	}
	firmware = "either" // the last of the homes has the V2's, if that is at hand
	add("build", hex, expand(games), "-o", hex)
	add("grade", "", expand([]string{"testdata/class/more/*.py"}), "--details")
	return all
}

func expand(patterns ...[]string) (paths []string) {
	for _, pattern := range slices.Concat(patterns...) {
		matches, _ := filepath.Glob(pattern)
		if len(matches) == 0 {
			matches = []string{pattern} // so that its absence is reported
		}
		paths = append(paths, matches...)
	}
	return paths
}

// compare describes the first difference between what two builds do.
func (j job) compare(before, now string) error {
	want, status := j.do(before)
	if status != 0 && status != 1 {
		return fmt.Errorf("the earlier build cannot do it, so there is nothing to compare:\n%s", strings.Join(want, "\n"))
	}
	got, _ := j.do(now)
	for i := range min(len(want), len(got)) { // each ends with its status, so neither is the start of the other
		if want[i] != got[i] {
			return fmt.Errorf("line %d\n  before: %.300s\n  now:    %.300s", i+1, want[i], got[i])
		}
	}
	return nil
}

// do returns the lines that a build prints and writes.
func (j job) do(bitcade string) (lines []string, status int) {
	cmd := exec.Command(bitcade, j.args...)
	cmd.Env = append(os.Environ(), "BITCADE_OFFLINE=1", "BITCADE_HOME="+j.home)
	printed, err := cmd.CombinedOutput()
	written, _ := os.ReadFile(j.output) // a missing file is a difference like any other
	_ = os.Remove(j.output)
	all := fmt.Appendf(append(written, printed...), "ended with error %v", err)
	return strings.Split(string(all), "\n"), cmd.ProcessState.ExitCode()
}
