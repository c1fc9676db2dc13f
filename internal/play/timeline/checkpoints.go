package timeline

import (
	"slices"
	"sort"
	"time"
	"unsafe"

	"bitcade/internal/play/record"
	"bitcade/sim"
)

const (
	// Checkpoints are spaced by the host's time, not the board's, so a seek takes
	// about as long on a busy board and a slow computer as on a sleeping one and a fast.
	checkpointSpacing = 50 * time.Millisecond

	// mostBytes is for all the checkpoints. To keep within it they are spread more thinly.
	mostBytes = 64 << 20
)

type checkpoint struct {
	moment
	snapshot any           // nil for power-on of a machine that has none
	cost     time.Duration // the host's time to get here from the checkpoint before
	size     int           // the bytes that it does not share with that one
}

type checkpoints struct {
	list  []checkpoint  // in time order, starting with power-on
	spent time.Duration // since the last
	size  int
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
		t.machine, t.boards = fresh, sim.BoardsOf(fresh)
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
	c.measure(len(c.list) - 1)
	for c.size > mostBytes && len(c.list) > 2 {
		c.thin()
	}
}

// measure works out a checkpoint's size, when it is new or has a new one before it.
func (c *checkpoints) measure(i int) {
	point, before := &c.list[i], &checkpoint{}
	if i > 0 {
		before = &c.list[i-1]
	}
	c.size -= point.size
	point.size = int(unsafe.Sizeof(*point)) + point.moment.size(&before.moment)
	if snapshot, ok := point.snapshot.(interface{ Size(earlier any) int }); ok {
		point.size += snapshot.Size(before.snapshot)
	}
	c.size += point.size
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
	c.drop(least, least+1)
	c.measure(least)
}

func (c *checkpoints) drop(from, to int) {
	for _, point := range c.list[from:to] {
		c.size -= point.size
	}
	c.list = slices.Delete(c.list, from, to)
}

// before returns the last checkpoint that is not after a time.
func (c *checkpoints) before(at time.Duration) checkpoint {
	return c.list[sort.Search(len(c.list), func(i int) bool { return c.list[i].now > at })-1]
}

// cut drops the checkpoints after a moment. The next is due at once, because
// the distance from the last is not known.
func (c *checkpoints) cut(at time.Duration, sent int) {
	c.drop(sort.Search(len(c.list), func(i int) bool { return c.list[i].now > at || c.list[i].sent > sent }), len(c.list))
	c.spent = checkpointSpacing
}
