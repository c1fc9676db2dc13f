package audio

import (
	"bytes"
	"encoding/binary"
	"os/exec"
	"testing"
	"time"

	"bitcade/internal/support/outfile"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

type speaker struct {
	sim.Machine
	hear func(time.Duration, []int16)
}

func (s *speaker) Listen(hear func(time.Duration, []int16)) { s.hear = hear }

func TestFFmpegReadsEachStretchAtItsTime(t *testing.T) {
	ffmpeg := testenv.Program(t, "ffmpeg", "ffmpeg")
	var batch outfile.Batch
	defer batch.Discard()
	track, err := NewTrack(&batch)
	if err != nil {
		t.Fatal(err)
	}
	var s speaker
	Listen(&s, nil, track)
	s.hear(time.Second/2, []int16{-300, 20000})
	track.Tone(0, 440) // is among a speaker's samples already
	var wav bytes.Buffer
	if err := track.WriteWAV(&wav, time.Second); err != nil {
		t.Fatal(err)
	}
	decode := exec.Command(ffmpeg, "-i", "-", "-ar", "32000", "-f", "s16le", "-")
	decode.Stdin = &wav
	got, err := decode.Output()
	want := make([]int16, sim.SampleRate)
	copy(want[sim.SampleRate/2:], []int16{-300, 20000})
	if wanted, _ := binary.Append(nil, binary.LittleEndian, want); err != nil || !bytes.Equal(got, wanted) {
		t.Errorf("%d bytes, want %d with two samples in the middle; error: %v", len(got), len(wanted), err)
	}
}
