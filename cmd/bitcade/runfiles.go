package main

import (
	"errors"
	"fmt"
	"io"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/frontend/audio"
	"bitcade/internal/frontend/video"
	"bitcade/internal/frontend/video/videofile"
	"bitcade/internal/program"
	"bitcade/internal/support/outfile"
	"bitcade/sim"
)

// runFiles are what a run may write besides its events.
type runFiles struct {
	Video *string `placeholder:"F.gif|F.mp4" help:"Also film the board: a GIF, or with ffmpeg an MP4 with sound."`
	Audio *string `placeholder:"F.wav" help:"Also record what the board plays, speech and all."`
	Log   *string `placeholder:"F.csv" help:"Also save a V2's data log, as it is at the end."`
}

func (f runFiles) paths() []*string { return []*string{f.Video, f.Audio, f.Log} }

// check finds out before the run whether it can give the files.
func (f runFiles) check(target program.Target, length time.Duration) error {
	if f.Log != nil && target.Board != model.V2 {
		return errors.New("only a V2 has a data log, and the program is not running on one; add --board v2, or leave out --log")
	}
	if f.Audio != nil {
		return audio.CheckWAV(length)
	}
	return nil
}

// A runRecording gathers the files while the machine runs.
type runRecording struct {
	runFiles
	outfile.Batch
	machine  sim.Machine
	recorder *video.Recorder
	track    *audio.Track
}

// recording calls play with the machine to drive and with a function to show each event to.
// It writes the files even if the program or its script fails.
func (f runFiles) recording(machine sim.Machine, play func(sim.Machine, func(sim.Event)) error) error {
	r := &runRecording{runFiles: f, machine: machine}
	defer r.Discard()
	driven, err := r.start()
	if err != nil {
		return err
	}
	played := play(driven, r.observe)
	if played != nil && !isFailure(played) { // the play was cut short
		return played
	}
	if err := r.finish(); err != nil {
		if played != nil {
			say("bitcade: " + played.Error())
		}
		return err
	}
	for _, path := range f.paths() {
		if path != nil {
			say(fmt.Sprintf("Wrote %s.", *path))
		}
	}
	return played
}

// first is the board whose sound and log are kept.
func (r *runRecording) first() sim.Machine { return sim.BoardsOf(r.machine)[0] }

func (r *runRecording) start() (driven sim.Machine, err error) {
	if r.Audio != nil {
		if r.track, err = audio.NewTrack(&r.Batch); err != nil {
			return nil, fmt.Errorf("cannot make %s: %w", *r.Audio, err)
		}
	}
	if r.Video == nil {
		audio.Listen(r.first(), r.track)
		return r.machine, nil
	}
	file, err := videofile.Create(&r.Batch, *r.Video, "")
	if errors.Is(err, videofile.ErrNoFFmpeg) {
		return nil, fmt.Errorf("%w\nA .gif needs no other program", err)
	} else if err != nil {
		return nil, err
	}
	audio.Listen(r.first(), r.track, file.Sound)
	r.recorder = video.Record(r.machine, file)
	return r.recorder, nil
}

func (r *runRecording) observe(event sim.Event) {
	if r.track != nil && event.Kind == sim.ToneEvent && event.Board <= 1 {
		r.track.Tone(event.At, event.Value)
	}
}

func (r *runRecording) finish() (err error) {
	if r.Video != nil {
		err = r.recorder.Finish()
	}
	if err == nil && r.Audio != nil {
		err = r.Add(*r.Audio, func(w io.Writer) error { return r.track.WriteWAV(w, r.machine.Now()) })
	}
	if err == nil && r.Log != nil {
		log := program.StorageOf(r.first()).Log()
		if len(log.Rows) == 0 {
			say("The data log has no rows.")
		}
		err = r.Add(*r.Log, outfile.Bytes(log.CSV()))
	}
	if err != nil {
		return err
	}
	return r.Commit()
}
