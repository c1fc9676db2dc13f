package live

import (
	"slices"

	"bitcade/sim"
)

// Fork returns an independent copy of the session that goes on with another
// machine, which must be in the state that this one's is in. Inputs still
// waiting are left behind, and no finger is down.
func (s *Session) Fork(machine sim.Machine) *Session {
	f := &Session{
		State: s.State, machine: machine, onEvent: s.onEvent, now: s.now, log: s.log,
		queue: queue{pace: s.queue.pace}, tapping: tapping{heldKey: s.tapping.heldKey},
	}
	f.Texts, f.Notices, f.log.text = slices.Clip(s.Texts), slices.Clip(s.Notices), slices.Clip(s.log.text)
	f.Serial.done, f.Serial.line = slices.Clip(s.Serial.done), slices.Clone(s.Serial.line)
	return f
}

// Replay gives the board a recorded input at once, past the queue.
func (s *Session) Replay(input sim.Input) { s.deliver(input) }
