package videofile

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"bitcade/sim"
)

// ErrNoFFmpeg says that an MP4 cannot be made, and what to do about it.
var ErrNoFFmpeg = errors.New(`an MP4 needs the program ffmpeg, which is not installed or not on the PATH. To get it:
  Windows         winget install Gyan.FFmpeg
  macOS           brew install ffmpeg
  Debian, Ubuntu  sudo apt install ffmpeg
  others          https://ffmpeg.org/download.html`)

const (
	framesPerSecond = 30
	sampleRate      = 48000
)

// CheckFFmpeg returns [ErrNoFFmpeg] or nil.
func CheckFFmpeg() error {
	if _, err := exec.LookPath("ffmpeg"); err != nil {
		return ErrNoFFmpeg
	}
	return nil
}

// encodeMP4 joins the pictures and the sound, and returns where the result is.
func (f *File) encodeMP4(length time.Duration) (string, error) {
	const name = "video.mp4"
	length = max(length, time.Second/framesPerSecond)
	sound, err := f.Sound.Samples(length)
	if err != nil {
		return "", err
	}
	// Colours are converted before pictures are repeated, which is far less work.
	// ffmpeg would cut the last picture short: tpad holds it, and -t ends it.
	filters := fmt.Sprintf("scale=out_color_matrix=bt709,format=yuv420p,tpad=stop=-1:stop_mode=clone,fps=%d", framesPerSecond)
	command := exec.Command("ffmpeg", slices.Concat(
		[]string{"-loglevel", "error", "-i", filepath.Base(f.draft.Name())},
		[]string{"-f", "s16le", "-ar", strconv.Itoa(sim.SampleRate), "-ac", "1", "-i", "pipe:0"},
		[]string{"-vf", filters, "-t", fmt.Sprintf("%.3f", length.Seconds())},
		// H.264 in 4:2:0, AAC and an index at the front are what every player takes.
		[]string{"-c:v", "h264", "-preset", "veryfast", "-colorspace", "bt709"},
		[]string{"-c:a", "aac", "-ar", strconv.Itoa(sampleRate), "-movflags", "+faststart", name},
	)...)
	var complaint bytes.Buffer
	command.Dir, command.Stdin, command.Stderr = filepath.Dir(f.draft.Name()), sound, &complaint
	if err := f.batch.Run(command); err != nil {
		return "", fmt.Errorf("ffmpeg failed (%w)\n%s", err, bytes.TrimSpace(complaint.Bytes()))
	}
	return filepath.Join(command.Dir, name), nil
}
