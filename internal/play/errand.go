package play

import (
	"fmt"
	"iter"
	"time"
)

// A Stop is why the board has stopped by itself. Zero is for no stop.
type Stop uint8

// The reasons to stop.
const (
	Arrived     Stop = iota + 1 // where it was asked to go
	Breakpoint                  // a line with one is about to start
	Raised                      // an error is being raised
	Ended                       // the program has no more lines to run
	SamePicture                 // NextPicture has given up
	SameLine                    // Step has given up
	NotFound                    // a search of the past has come back empty-handed
)

const (
	longestStep  = 10 * time.Second // of board time
	replayStride = 20 * time.Millisecond
)

// Remark says what a person could not tell by looking, if there is anything.
func (s Stop) Remark() string {
	return map[Stop]string{
		Ended:       "The program has ended.",
		SamePicture: fmt.Sprintf("The picture stayed the same for %v.", longestStep),
		SameLine:    fmt.Sprintf("The line is still running after %v.", longestStep),
		NotFound:    "There is no such line earlier in this play.",
	}[s]
}

// An errand takes a paused play somewhere, as fast as it can and a little in each
// tick. It is a coroutine, so that it can be written as the steps that it takes.
type errand struct {
	kind   errandKind
	resume func() (struct{}, bool)
	cancel func()
	yield  func(struct{}) bool
}

type errandKind uint8

const (
	stepping  errandKind = iota + 1 // forwards, and it may be left anywhere
	seeking                         // to a known moment, which is never far from a checkpoint
	searching                       // backwards, perhaps for long; if it is cancelled it goes back to where it began
)

func (p *Player) begin(kind errandKind, job func() Stop) {
	p.paused, p.pace, p.stop, p.errand.kind = true, pace{}, 0, kind
	p.errand.resume, p.errand.cancel = iter.Pull(func(yield func(struct{}) bool) {
		p.errand.yield = yield
		p.stop = job()
	})
}

// breathe lets the front end have its turn. It reports whether the errand may go on.
func (p *Player) breathe() bool { return p.errand.yield(struct{}{}) }

func (p *Player) runErrand() {
	for began := p.Options.Clock(); ; {
		if _, more := p.errand.resume(); !more {
			p.errand = errand{}
			p.watch(nil)
			return
		}
		if p.Options.Clock().Sub(began) >= TickWork {
			return
		}
	}
}

func (p *Player) dropErrand() {
	if p.walk = (walk{}); p.errand.kind != 0 {
		p.errand.cancel()
		p.errand, p.stop = errand{}, 0
		p.watch(nil)
	}
}

// settle makes the present a moment that the person has asked for.
func (p *Player) settle() {
	if p.errand.kind == searching {
		p.dropErrand()
	}
	for p.errand.kind == seeking {
		p.runErrand()
	}
}

// Moving reports whether a step, a seek or a search is on its way.
func (p *Player) Moving() bool { return p.errand.kind != 0 }

// Seeking reports whether the present is only a moment on the way to another, and so not worth showing.
func (p *Player) Seeking() bool { return p.errand.kind > stepping }

// NextPicture pauses, and runs until the display changes.
func (p *Player) NextPicture() {
	p.Pause()
	shown, lit := p.Frame(), p.State().Frame
	p.byLines = false
	p.begin(stepping, func() Stop {
		return p.stepOn(SamePicture, func() Stop {
			if now := p.State().Frame; now != shown && now != lit {
				return Arrived
			}
			return 0
		})
	})
}

// stepOn runs a millisecond at a time, until there is a reason to stop.
func (p *Player) stepOn(tooLong Stop, reason func() Stop) Stop {
	for p.setOff = p.Now(); p.Now() < p.setOff+longestStep && p.breathe(); {
		stop := p.advance(p.Now() + time.Millisecond)
		if stop == Raised {
			return p.backToRaise()
		}
		if stop == 0 {
			stop = reason()
		}
		if stop != 0 {
			return stop
		}
	}
	return tooLong
}

// Seek pauses, and goes to a moment of the recording.
func (p *Player) Seek(to time.Duration) error {
	p.dropErrand()
	to, err := p.rewind(to)
	if err == nil {
		p.byLines = false
		p.begin(seeking, func() Stop {
			p.replayTo(to)
			return Arrived
		})
	}
	return err
}

func (p *Player) rewind(to time.Duration) (time.Duration, error) {
	p.save()
	p.liftHands()
	p.stopWatching()
	return p.line.Rewind(to)
}

// replayTo follows the recording, and reports whether it got there without being cancelled.
func (p *Player) replayTo(to time.Duration) bool {
	for p.line.RunUntil(min(p.Now()+replayStride, to)); p.Now() < to; p.line.RunUntil(min(p.Now()+replayStride, to)) {
		if !p.breathe() {
			return false
		}
	}
	return true
}
