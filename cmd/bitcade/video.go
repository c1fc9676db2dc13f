package main

import (
	"errors"
	"fmt"

	"bitcade/internal/frontend/video"
	"bitcade/internal/frontend/video/videofile"
	"bitcade/internal/support/outfile"
	"bitcade/sim"
)

type videoFlag struct {
	Video *string `placeholder:"F.gif|F.mp4" help:"Also film the board: a GIF, or with ffmpeg an MP4 with sound."`
}

// filming calls play with the machine, and writes the video even if the program or its script fails.
func (v videoFlag) filming(machine sim.Machine, play func(sim.Machine) error) error {
	if v.Video == nil {
		return play(machine)
	}
	var batch outfile.Batch
	defer batch.Discard()
	file, err := videofile.Create(&batch, *v.Video, "")
	if errors.Is(err, videofile.ErrNoFFmpeg) {
		return fmt.Errorf("%w\nA .gif needs no other program", err)
	} else if err != nil {
		return err
	}
	recorder := video.Record(machine, file)
	played := play(recorder)
	if played != nil && !isFailure(played) { // the play was cut short
		return played
	}
	if err = recorder.Finish(); err == nil {
		err = batch.Commit()
	}
	if err != nil {
		if played != nil {
			say("bitcade: " + played.Error())
		}
		return err
	}
	say(fmt.Sprintf("Wrote %s.", *v.Video))
	return played
}
