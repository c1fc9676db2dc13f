package console

import (
	"iter"
	"slices"
	"strings"
	"time"
)

// A Port is a board's serial input, and the firmware behind it.
type Port interface {
	// Receive offers a byte. If it is taken, the next may follow after wait.
	Receive(b byte) (wait time.Duration, taken bool)
	Memory() []byte
	Flash() []byte

	// Idle reports whether the receiver is on and the processor asleep.
	Idle() bool
}

// Habits are what is known of how a runtime takes its input. Each string is a set of bytes.
type Habits struct {
	NotAtStart string // they are misread until the program has begun
	Urgent     string // they need no room in the ring
	Restarting string // they may restart the runtime, which empties the ring

	// Rings, if set, gives the places where a ring of the runtime's own may be.
	Rings func(flash []byte) iter.Seq[Ring]
}

const (
	retryTime    = time.Millisecond
	handlingTime = 300 * time.Microsecond // for firmware to put a byte in its ring
	rebootTime   = 30 * time.Millisecond
	compileTime  = 600 * time.Millisecond
	stuckTime    = 200 * time.Millisecond

	firstSearch, lastSearch = 3, 12 // how many bytes have been sent when the ring is looked for
)

// A Typist sends text to a board as fast as the firmware takes it.
type Typist struct {
	habits  *Habits
	queue   []byte // only ever added to, so that clones can share it
	patient int    // how many bytes at its start are known not to be urgent

	ring     Ring
	latest   [lastSearch]byte
	sent     int // of latest
	searched int

	started  time.Duration // when the firmware did
	awake    bool          // it has not slept since, so it may still be compiling
	draining bool          // a byte that restarts is in the ring
	nextAt   time.Duration
	lastSent time.Duration
}

// NewTypist returns a typist for firmware that is starting.
func NewTypist(habits *Habits) Typist { return Typist{habits: habits, awake: true} }

// Restart is for when the firmware starts again. What has not been sent yet still will be.
func (t *Typist) Restart(now time.Duration) {
	*t = Typist{habits: t.habits, queue: t.queue, started: now, awake: true}
}

// Add puts text at the end of the queue.
func (t *Typist) Add(text string) { t.queue = append(t.queue, text...) }

// Clone returns an independent copy.
func (t *Typist) Clone() Typist {
	clone := *t
	clone.queue = slices.Clip(t.queue)
	return clone
}

// Step sends a byte if it can, and returns when to call it again. It returns false when all is sent.
func (t *Typist) Step(now time.Duration, p Port) (next time.Duration, more bool) {
	if len(t.queue) == 0 {
		return 0, false
	}
	if now < t.nextAt {
		return t.nextAt, true
	}
	t.nextAt = now + retryTime
	if at := t.choose(now, p); at >= 0 {
		t.send(now, at, p)
	}
	return t.nextAt, true
}

// choose returns the place in the queue of the byte to send now, or -1.
func (t *Typist) choose(now time.Duration, p Port) int {
	t.awake = t.awake && !p.Idle() && now-t.started < compileTime
	if t.awake && strings.IndexByte(t.habits.NotAtStart, t.queue[0]) >= 0 {
		return -1
	}
	if t.hasRoom(now, p) {
		return 0
	}
	if t.habits.Urgent == "" || now-t.lastSent < stuckTime {
		return -1
	}
	// A program that reads nothing must still be stoppable.
	t.nextAt = now + stuckTime/10
	for ; t.patient < len(t.queue); t.patient++ {
		if strings.IndexByte(t.habits.Urgent, t.queue[t.patient]) >= 0 {
			return t.patient
		}
	}
	return -1
}

func (t *Typist) hasRoom(now time.Duration, p Port) bool {
	ram := p.Memory()
	if !t.ring.found() && t.sent >= firstSearch && t.sent > t.searched {
		t.ring, t.searched = t.habits.findRing(p.Flash(), ram, t.latest[t.sent-firstSearch:t.sent]), t.sent
	}
	switch {
	case !t.ring.found():
		return true
	case t.draining: // what waited behind that byte would be lost
		if t.ring.empty(ram) {
			t.draining, t.nextAt = false, now+rebootTime
			t.started, t.awake = now, true
		}
		return false
	}
	return !t.ring.full(ram)
}

func (t *Typist) send(now time.Duration, at int, p Port) {
	b := t.queue[at]
	wait, taken := p.Receive(b)
	if !taken {
		return
	}
	if at == 0 {
		t.queue, t.patient = t.queue[1:], max(t.patient-1, 0)
	} else {
		t.queue = slices.Concat(t.queue[:at], t.queue[at+1:])
	}
	t.lastSent, t.nextAt = now, now+max(wait, handlingTime)
	if t.sent < len(t.latest) {
		t.latest[t.sent] = b
		t.sent++
	}
	if strings.IndexByte(t.habits.Restarting, b) >= 0 {
		t.draining, t.nextAt = t.ring.found(), now+rebootTime
	}
}
