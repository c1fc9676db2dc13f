package tab

import (
	"encoding/hex"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"bitcade/internal/play/live"
	"bitcade/internal/support/radio"
	"bitcade/sim"
)

const (
	packetInterval = 50 * time.Millisecond
	shownPackets   = 100
)

// packets are the end of the radio's log. They take the place of all that the page has from First on.
type packets struct {
	First   int      `json:"first"`
	Packets []packet `json:"packets"`
	AreNew  bool     `json:"areNew"` // and not the log again, as after a rewind
}

type packet struct {
	Ms      int64  `json:"ms"`
	From    int    `json:"from"` // the board, or 0 if it came from outside
	Says    string `json:"says"`
	Group   uint8  `json:"group"`
	OnAir   bool   `json:"onAir"`   // it will be sent again, with its fate
	Fate    string `json:"fate"`    // "" if there is no other board
	Unheard bool   `json:"unheard"` // and not just by chance
	HeardBy []int  `json:"heardBy"`
	LostBy  []int  `json:"lostBy"`
}

// shownRadio is what the page has been told of the radio.
type shownRadio struct {
	isSent  bool
	changes int
	settled int // how many packets it has in their final form
	at      time.Time
}

func (p *playing) usesRadio() bool { return p.Packets().Count > 0 || p.Receiver(p.Chosen()).On }

func (p *playing) showPackets(now time.Time, settled bool) {
	s, log := &p.shown.radio, p.Packets()
	if s.isSent && (log.Changes == s.changes || !settled && now.Sub(s.at) < packetInterval) {
		return
	}
	if log.Changes < s.changes { // the debugger has gone back
		*s = shownRadio{}
	}
	news := packets{First: max(s.settled, log.Count-min(len(log.Latest), shownPackets)), Packets: []packet{}, AreNew: s.isSent}
	*s = shownRadio{true, log.Changes, log.Count, now}
	for i, logged := range log.Latest[len(log.Latest)-(log.Count-news.First):] {
		described := describePacket(logged)
		if described.OnAir = p.count > 1 && logged.Fates == nil; described.OnAir {
			s.settled = min(s.settled, news.First+i)
		}
		news.Packets = append(news.Packets, described)
	}
	p.send("packets", news)
}

func describePacket(logged live.LoggedPacket) packet {
	described := packet{
		Ms: logged.At.Milliseconds(), From: logged.From, Says: logged.Packet.Says(), Group: logged.Packet.Group,
		Fate: logged.Fates.String(), Unheard: logged.Fates.AllMissed(), HeardBy: []int{}, LostBy: []int{},
	}
	for _, fate := range logged.Fates {
		if fate.Outcome == radio.Heard {
			described.HeardBy = append(described.HeardBy, fate.Board)
		} else {
			described.LostBy = append(described.LostBy, fate.Board)
		}
	}
	return described
}

// handedPacket reads what was typed. It may be in any form that the log shows, and otherwise is a text as it stands.
func handedPacket(typed string) (sim.Input, error) {
	if digits, isBytes := strings.CutPrefix(typed, "bytes "); isBytes {
		data, err := hex.DecodeString(strings.ReplaceAll(digits, " ", ""))
		if err != nil {
			return sim.Input{}, errors.New(`bytes are two hex digits each, as in bytes 01ff; for a text, put it in "quotes"`)
		}
		return sim.Input{Kind: sim.RadioBytes, Text: string(data)}, nil
	}
	if isNumber(typed) {
		return sim.Input{Kind: sim.RadioNumber, Text: typed}, nil
	}
	if quoted, err := strconv.QuotedPrefix(typed); err == nil && quoted[0] == '"' {
		text, _ := strconv.Unquote(quoted) // QuotedPrefix has checked it
		if rest := strings.TrimSpace(typed[len(quoted):]); rest == "" {
			typed = text
		} else if isNumber(rest) {
			return sim.Input{Kind: sim.RadioNumber, Text: text + ":" + rest}, nil
		}
	}
	if len(typed) > radio.MaxText {
		return sim.Input{}, fmt.Errorf("a packet holds up to %d bytes of text", radio.MaxText)
	}
	return sim.Input{Kind: sim.RadioText, Text: typed}, nil
}

// isNumber leaves 007 and 1e3 as texts, which they would not come back as.
func isNumber(typed string) bool {
	number, err := strconv.ParseFloat(typed, 64)
	return err == nil && math.Abs(number) < 1e21 && radio.Digits(number) == typed
}
