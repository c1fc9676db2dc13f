package edge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"bitcade/sim"
)

const us, ms = time.Microsecond, time.Millisecond

// A bench drives one pin, and settles the connector whenever that is due.
type bench struct {
	Connector
	pin    int
	now    time.Duration
	events []sim.Event
}

func (*bench) HasWhite(int) bool { return false }

func (b *bench) Emit(e sim.Event) {
	e.At = b.now
	b.events = append(b.events, e)
}

func (b *bench) hold(high bool, length time.Duration) {
	b.Level(b.now, b.pin, high, b)
	end := b.now + length
	for b.Due() <= end {
		b.now = max(b.now, b.Due())
		b.Settle(b.now, b)
	}
	b.now = end
}

func (b *bench) pulses(count int, pulse, period time.Duration) {
	for range count {
		b.hold(true, pulse)
		b.hold(false, period-pulse)
	}
}

func (b *bench) send(bytes ...byte) {
	for _, value := range bytes {
		for bit := range 8 {
			b.pulses(1, 250+time.Duration(value>>(7-bit)&1)*550, 1250)
		}
	}
}

func (b *bench) want(t *testing.T, wanted ...string) {
	t.Helper()
	b.hold(false, time.Second)
	var got []string
	for _, e := range b.events {
		switch {
		case e.Kind == sim.PixelsEvent:
			got = append(got, e.Text)
		case e.Period == 0:
			got = append(got, fmt.Sprint(e.Value))
		default:
			got = append(got, fmt.Sprint(e.Value, " ", e.Pulse, "/", e.Period))
		}
	}
	if !slices.Equal(got, wanted) {
		t.Errorf("got %q, want %q", got, wanted)
	}
}

func TestLevelsKeepTheirLengths(t *testing.T) {
	b := bench{pin: 1}
	b.pulses(1, 10*us, 100*ms)
	b.pulses(1, 3*us, 100*ms)
	b.pulses(1, 300*ms, 400*ms)
	b.want(t, "1023", "0", "1023", "0")
	if e := b.events; e[1].At-e[0].At != 10*us || e[3].At-e[2].At != 300*ms {
		t.Errorf("events: %+v", e)
	}
}

func TestShortBurstIsOnePulse(t *testing.T) {
	b := bench{pin: 1}
	b.pulses(16, 40*us, 100*us)
	b.want(t, "1023", "0")
}

func TestOneLateEdgeIsNoNews(t *testing.T) {
	b := bench{pin: 1}
	b.pulses(10, 1500*us, 20*ms)
	b.pulses(1, 1500*us, 21*ms)
	b.pulses(1, 500*us, 19*ms)
	b.pulses(10, 1500*us, 20*ms)
	b.pulses(10, 2*ms, 20*ms)
	b.want(t, "77 1.5ms/20ms", "102 2ms/20ms", "0")
}

func TestWhatPulsesAreFor(t *testing.T) {
	for _, test := range []struct {
		pin             int
		pulse, period   time.Duration
		heard, reported bool
	}{
		{0, 1500 * us, 20 * ms, false, true},
		{0, 2500 * us, 20 * ms, false, true}, // an eighth, like a note
		{0, 1500 * us, 10 * ms, false, true},
		{0, 10 * ms, 20 * ms, false, true},
		{0, 1275 * us, 10200 * us, true, false},
		{0, 36 * us, 2273 * us, true, false},
		{0, 500 * us, ms, true, true},
		{0, 1136 * us, 2272 * us, true, false},
		{1, us, 20 * ms, false, false},
		{1, 284 * us, 2273 * us, true, false},
		{1, 62 * us, ms, false, true},
	} {
		b := bench{pin: test.pin}
		b.pulses(100, test.pulse, test.period)
		if heard, reported := b.Audible(test.pin), len(b.events) > 0; heard != test.heard || reported != test.reported {
			t.Errorf("%+v: heard %v, reported %v", test, heard, reported)
		}
	}
}

func TestAnyEdgesGiveFewEventsAndEndAtTheTrueLevel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for scale := 8; scale < 28; scale++ {
		b := bench{pin: scale % 2}
		for i := range 2001 {
			b.hold(i%2 == 0, 1+time.Duration(random.Int64N(1<<scale)))
		}
		b.hold(true, 2*settleTime)
		levels := slices.DeleteFunc(b.events, func(e sim.Event) bool { return e.Kind != sim.PinEvent })
		if last := levels[len(levels)-1]; len(levels) > 2+int(2*b.now/settleTime) || last.Value != 1023 || last.Period != 0 {
			t.Errorf("edges within %v: %d events in %v, ending with %+v", time.Duration(1<<scale), len(levels), b.now, last)
		}
	}
}

func TestFramesAreReportedWhenTheyChange(t *testing.T) {
	var b bench
	for _, frame := range [][]byte{{2, 1, 3, 5, 4, 6, 0xFF}, {2, 1, 3, 5, 4, 6}, {0, 0, 0}} {
		b.send(frame...)
		b.hold(false, 20*ms)
	}
	for i := range byte(5) {
		b.send(0, 0, 1+i)
		b.hold(false, 100*us)
	}
	b.want(t, "010203040506", "000000", "000001", "000005")
}

func TestEndlessFastPulsesAreNoFrame(t *testing.T) {
	b := bench{pin: 1}
	b.pulses(300_000, 500, us)
	if len(b.strip.bytes) > 3*mostPixels {
		t.Errorf("%d bytes are kept", len(b.strip.bytes))
	}
	b.want(t, "512 1µs/1µs", "0")
}
