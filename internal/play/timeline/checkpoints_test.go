package timeline

import "testing"

func TestCheckpointsThinOutEvenly(t *testing.T) {
	var c checkpoints
	const rounds = 5
	for range rounds * mostCheckpoints {
		c.spend(checkpointSpacing)
		c.add(checkpoint{})
	}
	if len(c.list) != mostCheckpoints {
		t.Fatalf("%d checkpoints", len(c.list))
	}
	for i, point := range c.list {
		if point.cost > 2*rounds*checkpointSpacing {
			t.Fatalf("checkpoint %d is %v from the one before", i, point.cost)
		}
	}
}
