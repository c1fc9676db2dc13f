package watch

import (
	"testing"
	"time"
)

func TestLevelsOfEarly2016AreReadByTheirLength(t *testing.T) {
	if got := levelOnEarlyV1(us, 0, false); got != 0 {
		t.Errorf("a flash at the end of a turn has level %d", got)
	}
	for level, lit := range []time.Duration{1, 105, 206, 307, 484, 742, 1200, 2025, 3580, 5950} {
		for _, delay := range []time.Duration{0, 45} {
			if got := levelOnEarlyV1((lit+delay)*us, 0, true); int(got) != level {
				t.Errorf("lit for %d µs: level %d, want %d", lit+delay, got, level)
			}
		}
	}
}
