package play

import (
	"testing"
	"time"

	"bitcade/internal/support/testenv"
)

func TestSoundAndFilesFollowThePresent(t *testing.T) {
	p := python(t, testenv.MicroPython101(t), []byte(`import music
music.pitch(440, 300)
with open("note.txt", "w") as f:
    f.write("A")`))(t)
	heard := 0
	p.Listen(func(_ time.Duration, samples []int16) { heard += len(samples) })
	wantAfter := func(when string, sound bool, files int) {
		t.Helper()
		if got := p.Files(); heard > 0 != sound || len(got) != files || files == 2 && string(got[0].Data) != "A" && string(got[1].Data) != "A" {
			t.Errorf("after %s: %d samples, and the files %q", when, heard, got)
		}
		heard = 0
	}
	p.wait(500 * time.Millisecond)
	wantAfter("playing", true, 2)
	p.goTo(t, 100*time.Millisecond)
	wantAfter("a seek", false, 1)
	p.Resume()
	p.wait(100 * time.Millisecond)
	wantAfter("playing on", true, 1)
	if err := p.Restart(); err != nil {
		t.Fatal(err)
	}
	p.wait(100 * time.Millisecond)
	wantAfter("a restart", true, 1)
	p.Listen(nil)
	p.wait(100 * time.Millisecond)
	wantAfter("muting", false, 1)

	if native := game(t, "bug", nil); !p.Sampled() || native.Sampled() || native.Files() != nil {
		t.Error("only a board has samples and files")
	}
}
