// Package rooms carries radio packets between the tabs of one server. Nothing
// here waits for a tab, so one that is slow holds up no other.
package rooms

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"bitcade/sim"
)

const (
	perSecond   = 60  // packets that a guest may send, and also how many at once
	mostWaiting = 256 // packets, for a guest that has not taken them
	longestName = 32
)

var goodName = regexp.MustCompile(fmt.Sprintf(`^[\pL\pM\pN _-]{1,%d}$`, longestName))

// A Hall has the rooms. One exists while a guest is in it. The zero value has none.
type Hall struct {
	mutex sync.Mutex
	rooms map[string]map[*Guest]bool
}

// A Guest is one tab, which is in no room until it joins one. Only that tab calls its methods.
type Guest struct {
	hall      *Hall
	room      string
	allowance *rate.Limiter // its own, so that joining again earns nothing
	waiting   []sim.Packet
}

// NewGuest must be followed by Leave when the tab has gone.
func (h *Hall) NewGuest() *Guest {
	return &Guest{hall: h, allowance: rate.NewLimiter(perSecond, perSecond)}
}

// Join leaves any other room, and returns the name in the form that all its guests see.
func (g *Guest) Join(name string) (string, error) {
	if name = strings.ToLower(strings.Join(strings.Fields(name), " ")); !goodName.MatchString(name) {
		return "", fmt.Errorf("a room's name has up to %d letters, digits, spaces and hyphens", longestName)
	}
	g.Leave()
	h := g.hall
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if h.rooms == nil {
		h.rooms = map[string]map[*Guest]bool{}
	}
	if h.rooms[name] == nil {
		h.rooms[name] = map[*Guest]bool{}
	}
	g.room, h.rooms[name][g] = name, true
	return name, nil
}

// Leave also drops what has not been taken.
func (g *Guest) Leave() {
	h := g.hall
	h.mutex.Lock()
	defer h.mutex.Unlock()
	if delete(h.rooms[g.room], g); len(h.rooms[g.room]) == 0 {
		delete(h.rooms, g.room)
	}
	g.room, g.waiting = "", nil
}

// Send gives a packet to the others in the room, unless the guest is sending too fast.
func (g *Guest) Send(packet sim.Packet, now time.Time) error {
	if !g.allowance.AllowN(now, 1) {
		return fmt.Errorf("a tab can send the room %d packets a second, and the rest are dropped", perSecond)
	}
	g.hall.mutex.Lock()
	defer g.hall.mutex.Unlock()
	for other := range g.hall.rooms[g.room] {
		if other != g && len(other.waiting) < mostWaiting {
			other.waiting = append(other.waiting, packet)
		}
	}
	return nil
}

// Take returns the packets that have come since the last call, and how many other guests there are.
func (g *Guest) Take() (packets []sim.Packet, others int) {
	g.hall.mutex.Lock()
	defer g.hall.mutex.Unlock()
	packets, g.waiting = g.waiting, nil
	return packets, max(len(g.hall.rooms[g.room])-1, 0)
}
