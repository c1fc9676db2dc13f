package radio

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestMessagesAreReadAsTheyWereWritten(t *testing.T) {
	for says, m := range map[string]Message{
		`"Tür"`: {Text: "Tür"}, `""`: {}, `"a:b"`: {MakeCode, "a:b", false},
		`-2147483648`: {MakeCode, "-2147483648", true}, `2147483648`: {MakeCode, "2147483648", true},
		`"a:b" 7`: {MakeCode, "a:b:7", true}, `"eightish" 0.1`: {MakeCode, "eightish:0.1", true},
	} {
		packet := Packet{Data: m.Data()}
		if got, ok := packet.Read(); !ok || got != m || packet.Says() != says {
			t.Errorf("%+v is read as %+v, and says %s", m, got, packet.Says())
		}
	}
}

func TestWhatIsNoMessageIsBytes(t *testing.T) {
	for data, want := range map[string]string{"": "bytes", "hi": "bytes 6869", datagram + "\xff": "bytes 010001ff", datagram + "\x02": "bytes 01000102"} {
		if got := (Packet{Data: data}).Says(); got != want {
			t.Errorf("%q says %s, want %s", data, got, want)
		}
	}
	dice := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		data := make([]byte, dice.IntN(24))
		for i := range data {
			data[i] = byte(dice.IntN(8))
		}
		if m, ok := (Packet{Data: datagram + string(data)}).Read(); ok && len(data) > 0 && data[0] <= typeNamedDouble && m.Dialect != MakeCode {
			t.Fatalf("%x is read as %+v", data, m)
		}
	}
}

func listening(int) Receiver { return Receiver{On: true, Tuning: Usual} }

func TestWhoHearsTwoPacketsCloseInTime(t *testing.T) {
	const us = time.Microsecond
	other := Usual
	other.Channel++
	for _, c := range []struct {
		after  time.Duration // the first lasts 800 µs
		tuning Tuning
		place  Place // of board 2
		want   string
	}{
		{799 * us, Usual, Place{}, "board 2 was sending at the same time; board 3 had a packet from board 2 at the same time"},
		{800 * us, Usual, Place{}, "board 2 was sending at the same time; board 3 heard it at -42 dBm"},
		{930 * us, Usual, Place{}, "2 boards heard it"},
		{0, other, Place{}, "board 2 was sending at the same time; board 3 heard it at -42 dBm"},
		{0, Usual, Place{Y: 3000}, "board 2 is too far away; board 3 heard it at -42 dBm"},
	} {
		air, got := Air{Places: []Place{{}, c.place, {}}}, ""
		air.Send(1, 0, &Packet{Tuning: Usual, Data: strings.Repeat("x", 91)})
		air.Send(2, c.after, &Packet{Tuning: c.tuning})
		for now := range 3 {
			air.Land(time.Duration(now)*time.Millisecond, listening, func(from int, _ *Packet, fates Fates) {
				if from == 1 {
					got += fates.String()
				}
			})
		}
		if got != c.want || len(air.flights) != 0 {
			t.Errorf("%v later: %q, want %q; %d are left on the air", c.after, got, c.want, len(air.flights))
		}
	}
}

func TestLossGoesByTheSeed(t *testing.T) {
	dropped := func(seed int64) (counts []int) {
		air := Air{Seed: seed, Loss: 0.3, Places: make([]Place, 11)}
		for i := range time.Duration(200) {
			air.Send(1, i*time.Second, &Packet{Tuning: Usual})
			air.Land((i+1)*time.Second, listening, func(_ int, _ *Packet, fates Fates) { counts = append(counts, fates.Count(Dropped)) })
		}
		return counts
	}
	total := 0
	for _, n := range dropped(1) {
		total += n
	}
	if total < 540 || total > 660 || !slices.Equal(dropped(1), dropped(1)) || slices.Equal(dropped(1), dropped(2)) {
		t.Errorf("%d of 2000 are lost, or the seed does not decide which", total)
	}
}
