package gametest

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

type recorder struct {
	testing.TB
	said string
}

func (r *recorder) Errorf(format string, arguments ...any) {
	r.said += fmt.Sprintf(format, arguments...)
}

func TestTranslatesGivesTheRefusals(t *testing.T) {
	t.Chdir(t.TempDir())
	for body, want := range map[string]string{"b.Sleep(1)": "", "go b.Sleep(1)": "game.go:3:32: goroutines"} {
		if err := os.WriteFile("game.go", []byte("package game\nimport \"bitcade/microbit\"\nfunc Play(b *microbit.Board) { "+body+" }"), 0o666); err != nil {
			t.Fatal(err)
		}
		r := &recorder{TB: t}
		if Translates(r); !strings.Contains(r.said, want) || want == "" && r.said != "" {
			t.Errorf("%s gives %q, want %q", body, r.said, want)
		}
	}
}
