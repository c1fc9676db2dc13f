package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"bitcade/internal/video"
	"bitcade/internal/video/videofile"
	"bitcade/sim"
)

type videoFlag struct {
	Video *string `placeholder:"F.gif|F.mp4" help:"Also film the board: a GIF, or with ffmpeg an MP4 with sound."`
}

// filming calls play with the machine, and writes the video even if the play fails.
func (v videoFlag) filming(machine sim.Machine, play func(sim.Machine) error) error {
	if v.Video == nil {
		return play(machine)
	}
	file, err := videofile.Create(*v.Video, "")
	if errors.Is(err, videofile.ErrNoFFmpeg) {
		return fmt.Errorf("%w\nA .gif needs no other program", err)
	} else if err != nil {
		return err
	}
	defer onInterrupt(file.Discard)()
	recorder := video.Record(machine, file)
	played := play(recorder)
	if err := recorder.Finish(); err != nil {
		if played != nil {
			say("bitcade: " + played.Error())
		}
		return err
	}
	say(fmt.Sprintf("Wrote %s.", *v.Video))
	return played
}

// onInterrupt tidies up and exits if the user stops the command before stop is called.
func onInterrupt(tidy func()) (stop func()) {
	const exitInterrupted = 130
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	go func() {
		if _, ok := <-signals; ok {
			tidy()
			os.Exit(exitInterrupted)
		}
	}()
	return func() {
		signal.Stop(signals)
		close(signals)
	}
}
