package tab

import (
	"bytes"
	"fmt"
	"time"

	"bitcade/internal/frontend/video"
	"bitcade/internal/play/timeline"
)

// largestGIF ends a film early. An hour of play makes a few megabytes.
const largestGIF = 24 << 20

// filming replays the play on a second machine, a little in each tick, while the first plays on.
type filming struct {
	name     string
	gif      bytes.Buffer
	recorder *video.Recorder
	replay   *timeline.Replay
	percent  int // as last reported
}

func (t *Tab) startFilming() error {
	machine, err := t.play.again()
	if err != nil {
		return err
	}
	t.stopFilming()
	f := &filming{name: t.fileName(".gif"), percent: -1}
	f.recorder = video.Record(machine, video.NewGIF(&f.gif, video.Options{}))
	f.replay = t.play.Replay(f.recorder)
	t.filming = f
	return nil
}

func (t *Tab) film() {
	const slice = 20 * time.Millisecond
	f := t.filming
	for began := t.options.Now(); f.recorder.Now() < f.replay.Length && f.gif.Len() < largestGIF; {
		if t.options.Now().Sub(began) >= tickWork {
			if percent := int(100 * f.recorder.Now() / f.replay.Length); percent != f.percent {
				f.percent = percent
				t.send("filming", float64(percent)/100)
			}
			return
		}
		f.replay.Advance(f.recorder.Now() + slice)
	}
	note := ""
	if filmed := f.recorder.Now(); filmed < f.replay.Length {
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
