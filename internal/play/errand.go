package play

import "time"

// A Stop is why the board has stopped by itself. Zero is for no stop.
type Stop uint8

// The reasons to stop.
const (
	Sought      Stop = iota + 1 // Seek has arrived
	NewPicture                  // NextPicture has found one
	SamePicture                 // or has given up, after LongestStep
)

// LongestStep is the board time that a step may take.
const LongestStep = 10 * time.Second

// An errand takes a paused play somewhere, as fast as it can and a little in each tick.
type errand struct {
	step    func() Stop // nil if there is no errand
	seeking bool        // the moments on the way are not worth showing
}

func (p *Player) runErrand() Stop {
	for began := p.Options.Clock(); ; {
		if stop := p.errand.step(); stop != 0 {
			p.errand = errand{}
			return stop
		}
		if p.Options.Clock().Sub(began) >= TickWork {
			return 0
		}
	}
}

// NextPicture pauses, and runs until the display changes.
func (p *Player) NextPicture() {
	p.Pause()
	from, deadline := p.State().Frame, p.Now()+LongestStep
	p.errand.step = func() Stop {
		switch p.hands.RunUntil(p.Now() + time.Millisecond); {
		case p.State().Frame != from:
			return NewPicture
		case p.Now() >= deadline:
			return SamePicture
		}
		return 0
	}
}

// Seek pauses, and goes to a moment of the recording.
func (p *Player) Seek(to time.Duration) error {
	const stride = 20 * time.Millisecond
	p.save()
	to, err := p.line.Rewind(to)
	if err != nil {
		return err
	}
	p.liftHands()
	p.paused, p.pace = true, pace{}
	p.errand = errand{seeking: true, step: func() Stop {
		if p.line.RunUntil(min(p.Now()+stride, to)); p.Now() < to {
			return 0
		}
		return Sought
	}}
	return nil
}

// Seeking reports whether the present is only a moment on the way to another.
func (p *Player) Seeking() bool { return p.errand.seeking }

func (p *Player) finishSeek() {
	for p.errand.seeking {
		p.runErrand()
	}
}
