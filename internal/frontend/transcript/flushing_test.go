package transcript

import (
	"bufio"
	"io"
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

func TestARunEndsWhenItsOutputCannotBeWritten(t *testing.T) {
	for _, text := range []string{"", "wait 500h; wait 500h", `expect text "never" within 1000h`} {
		reader, writer := io.Pipe()
		_ = reader.Close()
		machine := sim.NewNative(func(b *microbit.Board) { b.Print("hi") }, sim.Options{})
		script, err := sim.ParseScript(text)
		if err != nil {
			t.Fatal(err)
		}
		out := bufio.NewWriter(writer)
		err = script.Run(Flushing(machine, out), sim.MaxRunTime, AsJSON(out).Print)
		if err == nil || machine.Now() > time.Second || out.Flush() == nil {
			t.Errorf("%q: ended at %v with %v", text, machine.Now(), err)
		}
	}
}
