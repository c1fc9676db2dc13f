package saves

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// home gives the test a home of its own, with this save of the game "g" unless it is "".
func home(t *testing.T, save string) (path string) {
	t.Setenv("BITCADE_HOME", t.TempDir())
	path, _ = Path("g")
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		t.Fatal(err)
	}
	if save != "" {
		write(t, path, save)
	}
	return path
}

func write(t *testing.T, path, text string) {
	if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", filepath.Base(path), got, err, want)
	}
}

func open(t *testing.T) *Store {
	return Open("g", func(message string) { t.Error("warned:", message) })
}

func save(s *Store, name string, value int) {
	s.Keep(map[string]int{name: value}, nil)
}

func wantNumbers(t *testing.T, want map[string]int) {
	t.Helper()
	if got := open(t).Numbers(); !maps.Equal(got, want) {
		t.Errorf("the save holds %v, want %v", got, want)
	}
}

const version1 = "{\n  \"version\": 1,\n  \"numbers\": {\n    \"best\": 5\n  }\n}\n"

func TestFormatVersion1(t *testing.T) {
	path := home(t, "")
	save(open(t), "best", 5)
	wantFile(t, path, version1)

	home(t, "\ufeff"+strings.ReplaceAll(version1, "\n", "\r\n"))
	wantNumbers(t, map[string]int{"best": 5})
}

func TestAGameThatNeverSavesLeavesNoFile(t *testing.T) {
	path := home(t, "")
	s := open(t)
	s.Keep(map[string]int{}, nil)
	if entries, err := os.ReadDir(filepath.Dir(path)); err != nil || len(entries) > 0 {
		t.Errorf("the folder holds %v (%v)", entries, err)
	}
}

func TestASaveIsReplacedWholeOrNotAtAll(t *testing.T) {
	home(t, version1)
	s := open(t)
	s.Keep(map[string]int{"other": 1}, func(stored map[string]int) bool { return stored["best"] != 5 })
	if got := s.Numbers(); got["best"] != 5 || len(got) != 1 {
		t.Errorf("the next round would start from %v", got)
	}
	save(s, "other", 1)
	wantNumbers(t, map[string]int{"other": 1})
}

func TestManyCopiesTakeTurns(t *testing.T) {
	home(t, "")
	var copies sync.WaitGroup
	for i := range 4 {
		copies.Go(func() {
			for s, best := open(t), i; best < 20; best += 4 {
				s.Keep(map[string]int{"best": best}, func(stored map[string]int) bool { return stored["best"] <= best })
			}
		})
	}
	copies.Wait()
	wantNumbers(t, map[string]int{"best": 19})
}

func TestADamagedSaveIsSetAside(t *testing.T) {
	path := home(t, "")
	for i, damaged := range []string{version1[:20], "", "[]", `{"version":1}`, `{"version":1,"numbers":{"best":"x"}}`} {
		write(t, path, damaged)
		warning := ""
		save(Open("g", func(message string) { warning += message }), "best", 1)
		aside := strings.TrimSuffix(fmt.Sprint(path, ".damaged-", i+1), "-1")
		if !strings.HasSuffix(warning, aside) {
			t.Errorf("the warning %q does not name %s", warning, aside)
		}
		wantFile(t, aside, damaged)
		wantNumbers(t, map[string]int{"best": 1})
	}
}

func TestANewerSaveIsLeftAlone(t *testing.T) {
	const newer = `{"version":2,"numbers":[1,2]}`
	path := home(t, newer)
	warning := ""
	save(Open("g", func(message string) { warning += message }), "best", 1)
	wantFile(t, path, newer)
	if !strings.Contains(warning, "newer bitcade") {
		t.Errorf("warned %q", warning)
	}
}

func TestAHomeThatCannotBeWrittenWarnsOnce(t *testing.T) {
	t.Setenv("BITCADE_HOME", home(t, version1)) // a file, which even root cannot make a folder in
	var warnings []string
	s := Open("g", func(message string) { warnings = append(warnings, message) })
	save(s, "best", 1)
	s.Keep(map[string]int{}, nil)
	save(s, "best", 2)
	if len(warnings) != 1 || !strings.Contains(warnings[0], "not being saved") || s.Numbers()["best"] != 2 {
		t.Errorf("warned %q, and has %v", warnings, s.Numbers())
	}
}
