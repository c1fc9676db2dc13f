package tab

import (
	"bytes"
	"fmt"
	"time"

	"bitcade/internal/frontend/video"
	"bitcade/internal/play"
	"bitcade/internal/play/timeline"
	"bitcade/sim"
)

// largestGIF ends a film early. An hour of play makes a few megabytes.
const largestGIF = 24 << 20

// filming replays the play on a second machine, a little in each tick, while the first plays on.
type filming struct {
	name     string
	gif      bytes.Buffer
	recorder *video.Recorder
	replay   *timeline.Timeline
	percent  int // as last reported
}

func (t *Tab) startFilming() (err error) {
	t.stopFilming()
	f := &filming{name: t.opened.fileName(".gif"), percent: -1}
	f.replay, err = t.play.Replay(func(machine sim.Machine) sim.Machine {
		f.recorder = video.Record(machine, video.NewGIF(&f.gif, video.Options{}))
		f.recorder.Wire(t.play.wiring())
		return f.recorder
	})
	if err == nil {
		t.filming = f
	}
	return err
}

func (t *Tab) film() {
	const slice = 20 * time.Millisecond
	f := t.filming
	for began := t.options.Now(); f.recorder.Now() < f.replay.End() && f.gif.Len() < largestGIF; {
		if t.options.Now().Sub(began) >= play.TickWork {
			if percent := int(100 * f.recorder.Now() / f.replay.End()); percent != f.percent {
				f.percent = percent
				t.send("filming", float64(percent)/100)
			}
			return
		}
		f.replay.RunUntil(min(f.recorder.Now()+slice, f.replay.End()))
	}
	note := ""
	if filmed := f.recorder.Now(); filmed < f.replay.End() {
		note = fmt.Sprintf("It stops after %v. For more, download the script and use bitcade run --video.", filmed.Round(time.Second))
	}
	if err := f.recorder.Finish(); err != nil {
		t.refuse(request{Type: "export"}, err)
	} else {
		t.offer(f.name, f.gif.Bytes(), note)
	}
	t.stopFilming()
}

func (t *Tab) stopFilming() {
	if t.filming != nil {
		t.filming.recorder.Close()
		t.filming = nil
		t.send("filming", 1)
	}
}
