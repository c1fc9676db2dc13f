package timeline

import (
	"slices"
	"sort"
	"time"

	"bitcade/internal/play/record"
)

// Checkpoints are spaced by the host's time, not the board's, so a seek takes
// about as long on a busy board and a slow computer as on a sleeping one and a fast.
const (
	checkpointSpacing = 100 * time.Millisecond
	mostCheckpoints   = 2000
)

type checkpoint struct {
	moment
	snapshot any           // nil for power-on of a machine that has none
	cost     time.Duration // the host's time to get here from the checkpoint before
}

type checkpoints struct {
	list  []checkpoint  // in time order, starting with power-on
	spent time.Duration // since the last
}

func (t *Timeline) checkpoint() {
	if machine, ok := t.machine.(record.Rewindable); ok {
		t.checkpoints.add(checkpoint{moment: t.clone(), snapshot: machine.Snapshot()})
	} else if len(t.checkpoints.list) == 0 {
		t.checkpoints.add(checkpoint{moment: t.clone()})
	}
}

func (t *Timeline) restore(c checkpoint) error {
	if machine, ok := t.machine.(record.Rewindable); ok {
		machine.Restore(c.snapshot)
	} else {
		fresh, err := t.options.Start()
		if err != nil {
			return err
		}
		t.machine.Close()
		t.machine = fresh
	}
	t.moment = c.clone()
	return nil
}

// spend counts time that the machine has run, and reports whether a checkpoint is due.
func (c *checkpoints) spend(cost time.Duration) bool {
	c.spent += cost
	return c.spent >= checkpointSpacing
}

func (c *checkpoints) add(next checkpoint) {
	next.cost, c.spent = c.spent, 0
	c.list = append(c.list, next)
	if len(c.list) > mostCheckpoints {
		c.thin()
	}
}

// thin drops the checkpoint that leaves the smallest gap.
func (c *checkpoints) thin() {
	gapWithout := func(i int) time.Duration { return c.list[i].cost + c.list[i+1].cost }
	least := 1
	for i := 2; i < len(c.list)-1; i++ {
		if gapWithout(i) < gapWithout(least) {
			least = i
		}
	}
	c.list[least+1].cost = gapWithout(least)
	c.list = slices.Delete(c.list, least, least+1)
}

// before returns the last checkpoint that is not after a time.
func (c *checkpoints) before(at time.Duration) checkpoint {
	return c.list[sort.Search(len(c.list), func(i int) bool { return c.list[i].now > at })-1]
}

// cut drops the checkpoints after a moment. The next is due at once, because
// the distance from the last is not known.
func (c *checkpoints) cut(at time.Duration, sent int) {
	c.list = slices.DeleteFunc(c.list, func(p checkpoint) bool { return p.now > at || p.sent > sent })
	c.spent = checkpointSpacing
}
