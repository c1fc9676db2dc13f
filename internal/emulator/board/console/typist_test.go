package console

import (
	"runtime"
	"testing"
	"time"
)

// reader is firmware that takes every byte at once.
type reader struct{ got []byte }

func (r *reader) Receive(b byte) (time.Duration, bool) { r.got = append(r.got, b); return 0, true }
func (r *reader) Memory() []byte                       { return nil }
func (r *reader) Flash() []byte                        { return nil }
func (r *reader) Idle() bool                           { return true }

func typeAll(typist *Typist) string {
	var r reader
	for now, more := time.Duration(0), true; more; {
		now, more = typist.Step(now, &r)
	}
	return string(r.got)
}

func TestLongQueueIsNotCopiedOverAndOver(t *testing.T) {
	const line, lines = "print(1)\r", 20_000
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	typist := NewTypist(&Habits{})
	for range lines {
		typist.Add(line)
	}
	typed := len(typeAll(&typist))
	runtime.ReadMemStats(&after)
	if allocated := int(after.TotalAlloc - before.TotalAlloc); typed != lines*len(line) || allocated > 20*typed {
		t.Errorf("typing %d bytes allocated %d", typed, allocated)
	}
}

func TestClonesTypeTheirOwnText(t *testing.T) {
	typist := NewTypist(&Habits{})
	typist.Add("ab")
	clone := typist.Clone()
	typist.Add("c")
	clone.Add("d")
	if a, b := typeAll(&typist), typeAll(&clone); a != "abc" || b != "abd" {
		t.Errorf("they typed %q and %q", a, b)
	}
}
