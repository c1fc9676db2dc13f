package tab

import (
	"errors"
	"fmt"
	"time"

	"bitcade/internal/support/radio"
	"bitcade/sim"
)

const (
	troubleShown  = 5 * time.Second
	troubleSteady = time.Second // long enough to read, however many packets are missed
)

// A Guest is a tab's way into its server's rooms. Package rooms has the one that there is.
type Guest interface {
	Join(name string) (string, error)
	Leave()
	Send(packet sim.Packet, now time.Time) error
	Take() (packets []sim.Packet, others int)
}

// room is sent to the page when it changes.
type room struct {
	Name    string `json:"name"` // "" outside any
	Others  int    `json:"others"`
	Trouble string `json:"trouble"` // why a recent packet went no further
}

// A stay is a tab's time in a room. It lasts from one program to the next.
type stay struct {
	room
	shown     room
	troubleAt time.Time
}

// join takes "" to leave.
func (t *Tab) join(name string) (err error) {
	switch guest := t.options.Guest; {
	case guest == nil:
		return errors.New("rooms need bitcade serve")
	case name == "":
		guest.Leave()
	default:
		if name, err = guest.Join(name); err != nil {
			return err
		}
	}
	t.stay = stay{room: room{Name: name}, shown: t.stay.shown}
	return nil
}

// pass gives the room a packet that one of this tab's boards has sent.
func (t *Tab) pass(packet sim.Packet) {
	if t.stay.Name == "" {
		return
	}
	if err := t.options.Guest.Send(packet, t.options.Now()); err != nil {
		t.noteTrouble("Too fast: " + err.Error() + ".")
	}
}

// listen gives the boards what has come from the room. A paused play misses it, as a board that is off would.
func (t *Tab) listen() {
	s := &t.stay
	if s.Name == "" {
		return
	}
	var packets []sim.Packet
	if packets, s.Others = t.options.Guest.Take(); t.play == nil || t.play.Paused() {
		return
	}
	for _, packet := range packets {
		packet.Strength += radio.Nearby
		// What no board is tuned to is not recorded, so other groups in a busy room cost this play nothing.
		if why := t.play.whyAllMiss(packet); why == "" {
			t.play.Hear(packet)
		} else if t.options.Now().Sub(s.troubleAt) >= troubleSteady {
			t.noteTrouble(fmt.Sprintf("Another tab sent on group %d, but %s.", packet.Group, why))
		}
	}
}

func (p *playing) whyAllMiss(packet sim.Packet) string {
	var fates radio.Fates
	for board := 1; board <= p.count; board++ {
		fate := p.Receiver(board).Fate(board, packet)
		if fate.Arrives() {
			return ""
		} else if p.count == 1 {
			return "this board " + p.Receiver(board).Misses(packet)
		}
		fates = append(fates, fate)
	}
	return fates.String()
}

func (t *Tab) noteTrouble(text string) { t.stay.Trouble, t.stay.troubleAt = text, t.options.Now() }

func (t *Tab) showRoom() {
	s := &t.stay
	if s.Trouble != "" && t.options.Now().Sub(s.troubleAt) >= troubleShown {
		s.Trouble = ""
	}
	if s.room != s.shown {
		s.shown = s.room
		t.send("room", s.room)
	}
}
