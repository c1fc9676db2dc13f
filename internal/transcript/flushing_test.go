package transcript

import (
	"bufio"
	"strings"
	"testing"
	"time"

	"bitcade/microbit"
	"bitcade/sim"
)

func TestEventsAreWrittenWhileTheRunGoesOn(t *testing.T) {
	var written strings.Builder
	var early string
	machine := sim.NewNative(func(b *microbit.Board) {
		b.Print("hi")
		b.Sleep(2500)
		early = written.String()
	}, sim.Options{})
	defer machine.Close()
	script, err := sim.ParseScript("")
	if err != nil {
		t.Fatal(err)
	}
	out := bufio.NewWriter(&written)
	if err := script.Run(Flushing(machine, out), 3*time.Second, AsJSON(out).Print); err != nil {
		t.Fatal(err)
	}
	if want := `{"ms":0,"serial":"hi\r\n"}` + "\n"; early != want {
		t.Errorf("after 2.5 s the output was %q, want %q", early, want)
	}
}
