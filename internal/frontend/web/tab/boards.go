package tab

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/play"
	"bitcade/internal/play/parts"
	"bitcade/internal/support/radio"
	"bitcade/sim"
)

// A lineup is the part of an openRequest that asks for several boards.
type lineup struct {
	Others []named `json:"others"` // the programs beside the request's own
	Seats  []seat  `json:"seats"`  // nil for a lone board
	Chosen int     `json:"chosen"` // from 1; also for choose
}

type seat struct {
	Program int `json:"program"` // 0 is the request's own, and 1 the first of the others
	X       int `json:"x"`       // in centimetres
	Y       int `json:"y"`
}

// A glance is what the page shows of each of several boards.
type glance struct {
	Frame   string      `json:"frame"`
	Pressed []string    `json:"pressed"`
	Text    string      `json:"text"` // the latest scroll, until the program has moved on
	Board   model.Board `json:"board"`
	Failed  bool        `json:"failed"`
	Group   int         `json:"group"` // -1 while the radio is off
	X       int         `json:"x"`
	Y       int         `json:"y"`
}

type shownBoards struct {
	glances []glance
	at      time.Time
}

// findAll returns the program of each board. Boards with one program share a subject.
func (t *Tab) findAll(r openRequest) (boards []*subject, err error) {
	if len(r.Seats) > sim.MaxBoards {
		return nil, fmt.Errorf("there can be up to %d boards", sim.MaxBoards)
	}
	programs := append([]named{r.named}, r.Others...)
	found := make([]*subject, len(programs))
	for _, s := range r.Seats {
		if s.Program < 0 || s.Program >= len(programs) {
			return nil, errors.New("a board has no program")
		}
		if found[s.Program] == nil {
			if found[s.Program], err = t.find(programs[s.Program]); err != nil {
				return nil, err
			}
		}
		boards = append(boards, found[s.Program])
	}
	if r.Chosen < 1 || r.Chosen > len(boards) {
		return nil, fmt.Errorf("there is no board %d", r.Chosen)
	}
	return boards, nil
}

// whyNotStarted names the board that is at fault, unless the editor shows its program.
func (t *Tab) whyNotStarted(err error) []problem {
	problems := problemsOf(err)
	if failed := (startError{}); errors.As(err, &failed) && failed.of != t.opened {
		first := problems[0]
		text := fmt.Sprintf("Board %d cannot start, so none has. %s", slices.Index(t.boards, failed.of)+1, first.Text)
		return []problem{{Text: text, NeedsFirmware: first.NeedsFirmware}}
	}
	return problems
}

// choose turns the editor, the console and the debugger to another board, while all play on.
func (t *Tab) choose(r request) error {
	p := t.play
	if p == nil || r.ID != p.saves.id {
		return nil // it was meant for a play that has gone
	} else if r.Chosen < 1 || r.Chosen > len(t.boards) {
		return fmt.Errorf("there is no board %d", r.Chosen)
	}
	p.follow(nil)
	p.Choose(r.Chosen)
	t.opened = t.boards[r.Chosen-1]
	p.program, p.shown = t.opened.program, shown{}
	p.sound.tones, p.sound.stretches = nil, nil
	t.announce(r.openRequest, nil)
	return nil
}

func (p *playing) wiring() parts.Wiring { return p.wirings[p.Chosen()] }

func moveInput(x, y int) sim.Input {
	within := func(part int) int { return min(max(part, -radio.Farthest), radio.Farthest) }
	return sim.Input{Kind: sim.Move, X: within(x), Y: within(y)}
}

func (p *playing) place(seats []seat) {
	for i, s := range seats {
		if input := moveInput(s.X, s.Y); s.X != 0 || s.Y != 0 {
			input.Board = i + 1
			p.Send(input)
		}
	}
}

// showBoards is sent less often the more there are.
func (p *playing) showBoards(now time.Time, settled bool) {
	s := &p.shown.boards
	if p.count == 1 || !settled && now.Sub(s.at) < time.Duration(p.count)*time.Millisecond {
		return
	}
	var glances []glance
	for i, b := range p.Boards() {
		glances = append(glances, p.glanceAt(i+1, b))
	}
	if !reflect.DeepEqual(glances, s.glances) {
		*s = shownBoards{glances, now}
		p.send("boards", glances)
	}
}

func (p *playing) glanceAt(number int, b play.Board) glance {
	state := p.StateOf(number)
	g := glance{
		Frame: state.Frame.String(), Pressed: pressedNames(state.Pressed), Board: b.Target.Board,
		Failed: state.Error != nil, Group: -1, X: b.Place.X, Y: b.Place.Y,
	}
	if number == p.Chosen() {
		g.Frame = p.Frame().String()
	}
	if n := len(state.Texts); n > 0 && !state.TextsArePast(p.Now()) {
		g.Text = state.Texts[n-1]
	}
	if receiver := p.Receiver(number); receiver.On {
		g.Group = int(receiver.Group)
	}
	return g
}
