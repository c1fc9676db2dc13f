// Package audio records what a machine plays, for a WAV file or a video.
package audio

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"

	"bitcade/internal/support/outfile"
	"bitcade/sim"
)

const sampleSize = 2

// A Track is the sound of a run: the samples of a [sim.Speaker], or failing that the run's tones.
type Track struct {
	draft   *os.File
	sampled bool
	tones   []tone
	err     error
}

// NewTrack returns a silent track, which lasts until the batch ends.
func NewTrack(batch *outfile.Batch) (*Track, error) {
	dir, err := batch.Scratch()
	if err != nil {
		return nil, err
	}
	draft, err := batch.Create(filepath.Join(dir, "samples"))
	return &Track{draft: draft}, err
}

// Listen has tracks record a machine that has just been switched on, if it is a [sim.Speaker]. A track may be nil.
func Listen(machine sim.Machine, tracks ...*Track) {
	var recording []*Track
	speaker, sampled := machine.(sim.Speaker)
	for _, t := range tracks {
		if t != nil && sampled {
			t.sampled, recording = true, append(recording, t)
		}
	}
	if recording == nil {
		return
	}
	var data []byte
	speaker.Listen(func(at time.Duration, stretch []int16) {
		data, _ = binary.Append(data[:0], binary.LittleEndian, stretch) // it has a fixed size
		for _, t := range recording {
			_, err := t.draft.WriteAt(data, sampleSize*samples(at))
			t.err = cmp.Or(t.err, err)
		}
	})
}

func samples(t time.Duration) int64 { return int64(t / (time.Second / sim.SampleRate)) }

// Samples gives the sound up to a time, at [sim.SampleRate], in 16 bits with the low byte first.
func (t *Track) Samples(length time.Duration) (io.Reader, error) {
	if !t.sampled {
		return &synthesiser{tones: t.tones, end: samples(length)}, nil
	}
	size := sampleSize * samples(length)
	return io.NewSectionReader(t.draft, 0, size), cmp.Or(t.err, t.draft.Truncate(size))
}

// CheckWAV says why a WAV file cannot be so long, if it cannot. Its sizes have 32 bits.
func CheckWAV(length time.Duration) error {
	const longest = 12 * time.Hour
	if length > longest {
		return fmt.Errorf("a WAV file holds at most %.0f hours", longest.Hours())
	}
	return nil
}

// WriteWAV writes the sound up to a time.
func (t *Track) WriteWAV(w io.Writer, length time.Duration) error {
	sound, err := t.Samples(length)
	if err = cmp.Or(CheckWAV(length), err); err != nil {
		return err
	}
	const pcm, channels, formatSize, restOfHeader = 1, 1, 16, 36
	size := uint32(sampleSize * samples(length))
	for _, field := range []any{
		[]byte("RIFF"), restOfHeader + size, []byte("WAVEfmt "), uint32(formatSize),
		[]uint16{pcm, channels}, []uint32{sim.SampleRate, sim.SampleRate * sampleSize}, []uint16{sampleSize, 8 * sampleSize},
		[]byte("data"), size,
	} {
		if err := binary.Write(w, binary.LittleEndian, field); err != nil {
			return err
		}
	}
	_, err = io.Copy(w, sound)
	return err
}
