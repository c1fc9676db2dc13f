// Package videofile saves a run as a GIF or an MP4 file.
package videofile

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"bitcade/internal/frontend/audio"
	"bitcade/internal/frontend/video"
	"bitcade/internal/support/outfile"
)

// A File is a [video.Film] that joins a batch of files when it ends.
type File struct {
	// Sound is nil unless it is an MP4. It has the scenes' tones, unless it is set to listen to the machine.
	Sound *audio.Track

	path  string
	batch *outfile.Batch
	draft *os.File // the pictures, which for an MP4 are ffmpeg's input
	gif   *video.GIF
}

// Create starts the kind of video that the path's extension names. It finds
// what would stop the file from being written, such as [ErrNoFFmpeg].
// The mark, if any, goes on every picture.
func Create(batch *outfile.Batch, path, mark string) (*File, error) {
	f, look := &File{path: path, batch: batch}, video.Options{Mark: mark}
	var err error
	switch strings.ToLower(filepath.Ext(path)) {
	case ".gif":
	case ".mp4":
		if look.Scale, err = 2, CheckFFmpeg(); err == nil {
			f.Sound, err = audio.NewTrack(batch)
		}
	default:
		err = fmt.Errorf("a video's name ends in .gif or .mp4, and %q does not", path)
	}
	if err = cmp.Or(err, outfile.Check(path)); err != nil {
		return nil, err
	}
	dir, err := batch.Scratch()
	if err == nil {
		f.draft, err = batch.Create(filepath.Join(dir, "pictures.gif"))
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make %s: %w", path, err)
	}
	f.gif = video.NewGIF(f.draft, look)
	return f, nil
}

// Show starts a scene.
func (f *File) Show(at time.Duration, scene video.Scene) {
	f.gif.Show(at, scene)
	if f.Sound != nil {
		f.Sound.Tone(at, scene.Tone)
	}
}

// End adds the file to its batch.
func (f *File) End(at time.Duration) error {
	finished := f.draft.Name()
	err := cmp.Or(f.gif.End(at), f.draft.Close())
	if err == nil && f.Sound != nil {
		finished, err = f.encodeMP4(at)
	}
	if err != nil {
		return fmt.Errorf("cannot make %s: %w", f.path, err)
	}
	return f.batch.Add(f.path, func(w io.Writer) error {
		from, err := os.Open(finished)
		if err != nil {
			return err
		}
		defer from.Close()
		_, err = io.Copy(w, from)
		return err
	})
}
