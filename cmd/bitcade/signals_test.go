//go:build unix

package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"testing"
)

// A stand-in for ffmpeg never finishes, so the signal comes while there is most to tidy.
func TestASignalLeavesNothingBehind(t *testing.T) {
	for _, stop := range []syscall.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGTERM} {
		t.Run(stop.String(), func(t *testing.T) {
			if signal.Ignored(stop) {
				t.Skip("the tests were started with this signal ignored")
			}
			work, tools := t.TempDir(), t.TempDir()
			started := filepath.Join(tools, "started")
			if err := errors.Join(
				syscall.Mkfifo(started, 0o600),
				os.WriteFile(filepath.Join(tools, "ffmpeg"), []byte("#!/bin/sh\nexec sleep 600 >'"+started+"'\n"), 0o755),
				os.WriteFile(filepath.Join(work, "play.mp4"), []byte("old"), 0o644),
			); err != nil {
				t.Fatal(err)
			}
			run := exec.CommandContext(t.Context(), "bitcade", "run", "bug", "--video", "play.mp4")
			run.Dir, run.Env = work, append(os.Environ(), "TMPDIR="+work, "PATH="+tools+":"+os.Getenv("PATH"))
			if err := run.Start(); err != nil {
				t.Fatal(err)
			}
			ffmpeg, err := os.Open(started) // which waits for the other end
			if err != nil {
				t.Fatal(err)
			}
			defer ffmpeg.Close()
			if err := run.Process.Signal(stop); err != nil {
				t.Fatal(err)
			}
			_, _ = io.ReadAll(ffmpeg) // until it has been ended
			err = run.Wait()
			entries, _ := os.ReadDir(work)
			if old, _ := os.ReadFile(filepath.Join(work, "play.mp4")); run.ProcessState.ExitCode() != 130 || len(entries) != 1 || string(old) != "old" {
				t.Errorf("ended with %v, and left %v with %q", err, entries, old)
			}
		})
	}
}
