package rooms

import (
	"strings"
	"testing"
	"time"

	"bitcade/sim"
)

func guestIn(t *testing.T, hall *Hall, room string) *Guest {
	g := hall.NewGuest()
	if _, err := g.Join(room); err != nil {
		t.Fatal(err)
	}
	return g
}

func TestOnlyTheOthersInTheRoomHear(t *testing.T) {
	var hall Hall
	sender, same, other, outside := guestIn(t, &hall, "Class 7B"), guestIn(t, &hall, " class  7b "), guestIn(t, &hall, "Ελένη"), hall.NewGuest()
	_ = sender.Send(sim.Packet{Data: "hi"}, time.Now())
	_ = hall.NewGuest().Send(sim.Packet{Data: "from outside"}, time.Now())
	for g, want := range map[*Guest][2]int{sender: {0, 1}, same: {1, 1}, other: {0, 0}, outside: {0, 0}} {
		if packets, others := g.Take(); len(packets) != want[0] || others != want[1] {
			t.Errorf("%q has %v and %d others", g.room, packets, others)
		}
		defer g.Leave()
	}
	t.Cleanup(func() {
		if len(hall.rooms) > 0 {
			t.Errorf("empty rooms remain: %v", hall.rooms)
		}
	})
}

func TestABadNameLeavesAGuestWhereItWas(t *testing.T) {
	g := guestIn(t, &Hall{}, "here")
	for _, name := range []string{"", " ", "<b>", "a\x00", strings.Repeat("a", longestName+1)} {
		if _, err := g.Join(name); err == nil || g.room != "here" {
			t.Errorf("%q: %v, and it is in %q", name, err, g.room)
		}
	}
}

func TestAFloodAndASlowGuestCostOnlyThemselves(t *testing.T) {
	var hall Hall
	flooder, polite, reader, slow := guestIn(t, &hall, "a"), guestIn(t, &hall, "a"), guestIn(t, &hall, "a"), guestIn(t, &hall, "a")
	const seconds = 10
	heard := map[string]int{}
	for ms := range seconds * 1000 {
		now := time.UnixMilli(int64(ms))
		_, _ = flooder.Join("a")
		_ = flooder.Send(sim.Packet{Data: "flood"}, now)
		if ms%20 == 0 {
			if err := polite.Send(sim.Packet{Data: "polite"}, now); err != nil {
				t.Fatal(err)
			}
		}
		packets, _ := reader.Take()
		for _, p := range packets {
			heard[p.Data]++
		}
	}
	if heard["polite"] != seconds*50 || heard["flood"] > (seconds+1)*perSecond || heard["flood"] < seconds*perSecond {
		t.Errorf("heard %v", heard)
	}
	if kept, _ := slow.Take(); len(kept) != mostWaiting {
		t.Errorf("%d packets waited for the slow guest", len(kept))
	}
}
