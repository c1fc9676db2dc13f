package leds

import (
	"math/bits"
	"time"
)

const (
	shortestTurn = 2500 * time.Microsecond
	longestTurn  = 7 * time.Millisecond

	// Sensing light and erasing flash hold a scan up, but for less than this.
	scanTimeout = 80 * time.Millisecond
)

// scan follows firmware that gives each row a turn, in order and at a steady pace.
type scan struct {
	rows     uint // high now
	turn     turn
	last     time.Duration // the length of the turn before
	inOrder  int           // turns in a row, up to a whole scan
	drive    drive
	locked   bool
	lastGood time.Duration
	counted  time.Duration // see animationTime

	brightness [ledCount]uint8 // as last accepted
	seen       levels

	// After a change, the picture waits until every row has had a turn.
	waited    int // turns
	restarted bool
	changedAt time.Duration
}

// A turn is one row's time, from its rise to the next row's.
type turn struct {
	row    int
	spoilt bool // another row was high too
	start  time.Duration
	before [ledCount]time.Duration // how long each LED had been lit at the start
	early  set                     // lit in the first millisecond

	writes  int
	planes  [8]set           // what the first writes lit
	planeAt [8]time.Duration // and how far into the turn they came
}

func (r *Reader) followScan(now time.Duration, rows uint, o Observer) {
	s, t := &r.scan, &r.scan.turn
	rose := rows &^ s.rows
	s.rows = rows
	if rows&(rows-1) != 0 {
		t.spoilt = true
	} else if rose != 0 {
		row := bits.TrailingZeros(rows)
		r.endTurn(now, row, o)
		t.begin(now, row, r)
	}
	if now-t.start < time.Millisecond {
		t.early |= r.lights.on
	}
	if rows != 0 && t.writes < len(t.planes) {
		t.planes[t.writes], t.planeAt[t.writes] = r.lights.on, now-t.start
		t.writes++
	}
}

func (t *turn) begin(now time.Duration, row int, r *Reader) {
	t.row, t.start, t.spoilt, t.early, t.writes = row, now, false, 0, 0
	for s := r.matrix.row(row); s != 0; s &= s - 1 {
		t.before[s.first()] = r.lights.litFor(s.first(), now)
	}
}

func (r *Reader) endTurn(now time.Duration, nextRow int, o Observer) {
	s, t := &r.scan, &r.scan.turn
	if t.spoilt || nextRow != (t.row+1)%len(r.matrix.rows) {
		s.last, s.inOrder = 0, 0
		return
	}
	length := now - t.start
	steady := near(length, s.last) && shortestTurn <= length && length <= longestTurn
	s.last, s.inOrder = length, min(s.inOrder+1, len(r.matrix.rows))
	whole := s.inOrder >= len(r.matrix.rows)
	if steady && whole {
		r.lock(length)
	}
	at := r.animationTime()
	if !s.locked || length < s.drive.period*3/4 {
		return
	}
	if whole {
		s.lastGood = now
	}
	changed := r.readRow(now)
	if r.glimpse(at, t.row, s.seen.lit()&r.matrix.row(t.row), o) || r.fast.following() {
		r.text.forget()
	}
	r.settle(changed, o)
}

// animationTime is when a turn began, by the clock that moves scrolling text.
// On a V1 that is a count of turns, which stands still while light is sensed.
func (r *Reader) animationTime() time.Duration {
	s := &r.scan
	if r.matrix != V1 {
		return s.turn.start
	}
	s.counted += s.drive.period
	if s.drive == dalSensingLight && s.turn.row == 0 {
		s.counted += s.drive.period // it gives a turn to a fourth row, which does not exist
	}
	return s.counted
}

func (r *Reader) lock(period time.Duration) {
	s := &r.scan
	if !near(period, s.drive.period) {
		s.drive = r.matrix.driveWith(period)
	}
	if !s.locked {
		s.locked, s.waited = true, 0
		s.seen, s.brightness = r.shown, [ledCount]uint8{}
	}
}

// readRow updates the levels of the row whose turn has ended.
func (r *Reader) readRow(now time.Duration) (changed bool) {
	s, t := &r.scan, &r.scan.turn
	for leds := r.matrix.row(t.row); leds != 0; leds &= leds - 1 {
		led := leds.first()
		level := r.level(led, r.lights.litFor(led, now)-t.before[led])
		changed = changed || level != s.seen[led]
		s.seen[led] = level
	}
	return changed
}

func (r *Reader) level(led int, lit time.Duration) uint8 {
	s, t := &r.scan, &r.scan.turn
	switch {
	case lit == 0:
		s.brightness[led] = 0
		return 0
	case r.matrix == V1 && t.hasBitPlanes():
		return linearLevel(t.planeValue(led))
	case r.habits.Level != nil:
		return r.habits.Level(lit, s.drive.brightness(lit), t.early>>led&1 != 0)
	}
	brightness, old := s.drive.brightness(lit), int(s.brightness[led])
	if old == 0 || max(brightness-old, old-brightness) > s.drive.jitter {
		s.brightness[led] = uint8(brightness)
	}
	return linearLevel(int(s.brightness[led]))
}

func (d *drive) brightness(lit time.Duration) int {
	return int(min(max(((lit-d.latency)*255+d.full/2)/d.full, 0), 255))
}

// hasBitPlanes recognises microbit-dal's greyscale, which writes each bit of
// the pixels in turn and holds it for twice as long as the last. Overheads
// swamp the short ones, so the bits are read and not timed.
func (t *turn) hasBitPlanes() bool {
	return t.writes == len(t.planes) && t.planeAt[3] < time.Millisecond && t.planeAt[7] > 2800*time.Microsecond
}

func (t *turn) planeValue(led int) (value int) {
	for bit, plane := range t.planes {
		value |= int(plane>>led&1) << bit
	}
	return value
}

// settle shows a changed picture once every row has been read since the change,
// so that no half-old frame appears. If the first of those rows has by then
// changed again, the program was still drawing, and gets one more scan.
func (r *Reader) settle(changed bool, o Observer) {
	s, rows := &r.scan, len(r.matrix.rows)
	if s.waited == 0 {
		if changed {
			s.waited, s.restarted, s.changedAt = 1, false, s.turn.start
		}
		return
	}
	s.waited++
	switch {
	case s.waited > rows && changed:
		s.waited, s.restarted = 1, true
	case s.waited > rows, s.waited == rows && s.restarted:
		s.waited = 0
		r.show(s.changedAt, &s.seen, o)
	}
}
