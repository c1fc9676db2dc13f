//go:build unix

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"bitcade/internal/support/testenv"
)

// A pane is an 80×24 tmux with bitcade running in it.
type pane struct {
	t   *testing.T
	dir string
}

func newTerminal(t *testing.T) *pane {
	t.Helper()
	testenv.Program(t, "tmux", "tmux")
	t.Parallel()
	dir, err := os.MkdirTemp("", "play") // t.TempDir can be too long for a socket's name
	if err != nil {
		t.Fatal(err)
	}
	term := &pane{t, dir}
	t.Cleanup(func() {
		_ = term.command("tmux", "-S", "socket", "kill-server").Run() // it may have gone already
		_ = os.RemoveAll(dir)
	})
	return term
}

// start runs bitcade, and then says how it ended and whether the terminal's modes are as they were.
func (term *pane) start(args string) {
	term.t.Helper()
	term.write("start.sh", `modes=$(stty -g)
sh -c 'echo $$ >pid; exec bitcade `+args+`'
echo "status $?"
[ "$modes" = "$(stty -g)" ] && echo restored
read -r line`)
	term.tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "start.sh")
}

func (term *pane) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(name, args...)
	cmd.Dir = term.dir
	cmd.Env = append(os.Environ(), "BITCADE_HOME="+term.dir, "BITCADE_OFFLINE=1", "NO_COLOR=yes")
	return cmd
}

func (term *pane) output(name string, args ...string) string {
	term.t.Helper()
	out, err := term.command(name, args...).CombinedOutput()
	if err != nil {
		term.t.Fatalf("%s %v: %v\n%s", name, args, err, out)
	}
	return string(out)
}

func (term *pane) tmux(args ...string) string {
	term.t.Helper()
	return term.output("tmux", append([]string{"-u", "-S", "socket", "-f", os.DevNull}, args...)...)
}

func (term *pane) keys(keys ...string) {
	term.t.Helper()
	term.tmux(append([]string{"send-keys"}, keys...)...)
}

func (term *pane) write(name, text string) {
	term.t.Helper()
	if err := os.WriteFile(filepath.Join(term.dir, name), []byte(text), 0o644); err != nil {
		term.t.Fatal(err)
	}
}

func (term *pane) read(name string) string {
	text, _ := os.ReadFile(filepath.Join(term.dir, name)) // it may not be there yet
	return string(text)
}

// await returns the first match of a pattern in something that is still changing.
func (term *pane) await(pattern string, look func() string) []string {
	term.t.Helper()
	wanted := regexp.MustCompile("(?m)" + pattern)
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(50 * time.Millisecond) {
		if match := wanted.FindStringSubmatch(look()); match != nil {
			return match
		}
	}
	term.t.Fatalf("no %q in:\n%s", pattern, look())
	return nil
}

func (term *pane) sees(pattern string) []string {
	term.t.Helper()
	return term.await(pattern, func() string { return term.tmux("capture-pane", "-p") })
}

func (term *pane) endsCleanly(status string) {
	term.t.Helper()
	term.sees("^status " + status + "\nrestored$")
	if modes := term.tmux("display", "-p", "#{alternate_on} #{mouse_any_flag} #{cursor_flag}"); modes != "0 0 1\n" {
		term.t.Errorf("alternate screen, mouse and cursor are left at %s", modes)
	}
}

func TestARecordingReplaysThePlay(t *testing.T) {
	term := newTerminal(t)
	term.start("play clicker --record play.txt")
	seed := term.sees(`seed (\d+)`)[1]
	term.keys("-l", strings.Repeat("a", 60))
	term.sees(`Points +60$`)
	term.keys("Right")
	term.sees(`Level 1 +[1-9]`)
	term.keys("p")
	shown := term.sees(`Points +(\d+)(?s:.*)Level 1 +(\d)(?s:.*)PAUSED`)
	term.keys("q")
	term.endsCleanly("0")
	term.sees("Played with --seed " + seed)

	frames := regexp.MustCompile(`"frame":"([\d:]+)"`).
		FindAllStringSubmatch(term.output("bitcade", "run", "clicker", "--script", "play.txt", "--json"), -1)
	points := []byte(shown[1])
	slices.Reverse(points) // the units are on the left
	want := (string(points) + "0000")[:5] + ":" + shown[2] + "0000:00000:00000:00000"
	if got := frames[len(frames)-1][1]; got != want {
		t.Errorf("the replay ends on %s, and the play on %s", got, want)
	}
}

func TestASignalRestoresTheTerminalAndLosesNothing(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGHUP, syscall.SIGINT} {
		t.Run(signal.String(), func(t *testing.T) {
			term := clickedThrice(t)
			pid, err := strconv.Atoi(strings.TrimSpace(term.read("pid")))
			if err != nil {
				t.Fatal(err)
			}
			if err := syscall.Kill(pid, signal); err != nil {
				t.Fatal(err)
			}
			term.endsCleanly("0")
			term.keptThreeClicks()
		})
	}
}

func TestClosingTheTerminalLosesNothing(t *testing.T) {
	term := clickedThrice(t)
	term.tmux("kill-server")
	term.keptThreeClicks()
}

func clickedThrice(t *testing.T) *pane {
	term := newTerminal(t)
	term.start("play clicker --record play.txt")
	term.sees("Points")
	term.keys("a", "A", "Left")
	term.sees(`Points +3$`)
	return term
}

func (term *pane) keptThreeClicks() {
	term.t.Helper()
	term.await(`"row0": ?3\b`, func() string { return term.read("saves/clicker.json") })
	term.await(`(?s)(hold a.*){3}`, func() string { return term.read("play.txt") })
}

func TestTheMenuSurvivesAResize(t *testing.T) {
	term := newTerminal(t)
	term.start("")
	term.sees("Asteroids.*Clicker.*Catch the Bug")
	term.keys("3")
	term.sees("Catch the bright bug")
	if screen := term.tmux("capture-pane", "-p", "-e"); regexp.MustCompile(`\[(\d+;)*[349][0-8][;m]`).MatchString(screen) {
		t.Errorf("colour under NO_COLOR: %q", screen)
	}
	term.tmux("resize-window", "-x", "20", "-y", "7")
	term.sees(`^ *\? help +Q quit`)
	term.tmux("resize-window", "-x", "80", "-y", "24")
	term.sees("GND")
	term.keys("Escape")
	term.sees("Enter play")
	term.keys("C-c")
	term.endsCleanly("0")
}

func TestEditingAFileWhileItPlays(t *testing.T) {
	testenv.MicroPython101(t)
	term := newTerminal(t)
	term.write("main.py", "from microbit import *\nprint('ready')\nwhile True:\n    if button_b.was_pressed():\n        print('got B')\n")
	term.start("play main.py --board v1")
	term.sees("ready")
	term.keys("b")
	term.sees("got B")
	term.keys("Tab", "C-c")
	term.sees(">>>")
	term.keys("6*7", "Enter")
	term.sees(" 42$")
	term.keys("Escape")
	term.sees("Tab to type")
	term.write("main.py", "\nnothing\n")
	term.sees("main.py line 2: NameError")
	term.keys("q")
	term.endsCleanly("1")
}
