package timeline

import "testing"

// A blob is a snapshot that shares nothing.
type blob int

func (b blob) Size(any) int { return int(b) }

func TestCheckpointsKeepToTheirBytesAndThinOutEvenly(t *testing.T) {
	const fit, rounds = 200, 5
	var c checkpoints
	for range rounds * fit {
		c.spend(checkpointSpacing)
		c.add(checkpoint{snapshot: blob(mostBytes / fit)})
	}
	if len(c.list) >= fit || len(c.list) < fit-2 || c.size > mostBytes {
		t.Fatalf("%d checkpoints take %d bytes", len(c.list), c.size)
	}
	for i, point := range c.list {
		if point.cost > 2*rounds*checkpointSpacing {
			t.Fatalf("checkpoint %d is %v from the one before", i, point.cost)
		}
	}
	if c.drop(0, len(c.list)); c.size != 0 {
		t.Errorf("%d bytes are left over", c.size)
	}
}
