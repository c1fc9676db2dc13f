package videofile

import (
	"encoding/binary"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/frontend/audio"
	"bitcade/internal/frontend/video"
	"bitcade/internal/support/outfile"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

func TestMP4(t *testing.T) {
	ffmpeg := testenv.Program(t, "ffmpeg", "ffmpeg")
	path := filepath.Join(t.TempDir(), "-a: é 100%d.MP4")
	var batch outfile.Batch
	f, err := Create(&batch, path, "emulated")
	if err != nil {
		t.Fatal(err)
	}
	f.Show(0, video.Scene{})
	f.Show(500*time.Millisecond, video.Scene{Tone: 440, Frame: sim.Frame{2: {2: 9}}})
	f.Show(time.Second, video.Scene{})
	if err := errors.Join(f.End(2*time.Second), batch.Commit()); err != nil {
		t.Fatal(err)
	}
	decode := func(args string) []byte {
		out, err := exec.Command(ffmpeg, append([]string{"-i", "file:" + path}, strings.Fields(args)...)...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return out
	}

	middleLED := decode("-vf crop=2:2:400:316,scale=1:1 -pix_fmt gray -f rawvideo -")
	if len(middleLED) != 2*framesPerSecond {
		t.Fatalf("%d frames in two seconds", len(middleLED))
	}
	for i, grey := range middleLED {
		if want := i >= framesPerSecond/2 && i < framesPerSecond; grey > 128 != want {
			t.Errorf("frame %d has brightness %d", i, grey)
		}
	}

	sound, cycles, high := decode("-f s16le -"), make([]int, 5), false
	for i := 0; i < len(sound); i += 2 {
		switch sample := int16(binary.LittleEndian.Uint16(sound[i:])); {
		case sample > 3000 && !high:
			cycles[i/sampleRate], high = cycles[i/sampleRate]+1, true
		case sample < -3000:
			high = false
		}
	}
	if cycles[0] > 0 || cycles[1] < 219 || cycles[1] > 221 || slices.Max(cycles[2:]) > 1 {
		t.Errorf("cycles in each half second: %v, want 220 in the second one only", cycles)
	}
}

func TestMissingFFmpegIsFoundAtTheStart(t *testing.T) {
	t.Setenv("PATH", t.TempDir())
	if _, err := Create(&outfile.Batch{}, filepath.Join(t.TempDir(), "a.mp4"), ""); !errors.Is(err, ErrNoFFmpeg) {
		t.Errorf("got %v", err)
	}
}

func TestFailureLeavesTheOldFileAndNothingElse(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("TMPDIR", dir)
	path := filepath.Join(dir, "old.gif")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	var batch outfile.Batch
	f, err := Create(&batch, path, "")
	if err != nil {
		t.Fatal(err)
	}
	if f.Sound, err = audio.NewTrack(&batch); err != nil { // as if it were an MP4
		t.Fatal(err)
	}
	t.Setenv("PATH", "")
	if err := f.End(time.Second); err == nil {
		t.Error("no error")
	}
	batch.Discard()
	entries, _ := os.ReadDir(dir)
	if data, _ := os.ReadFile(path); string(data) != "old" || len(entries) != 1 {
		t.Errorf("the file holds %.20q, and the folder %v", data, entries)
	}
}
