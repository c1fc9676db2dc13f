package live_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"

	"bitcade/internal/play/live"
)

func TestConsole(t *testing.T) {
	for _, c := range []struct {
		name, sent, want string
		column           int
	}{
		{"lines", "\x00one\r\ntwo\nthree", "one|two|three", 5},
		{"a progress line", "10%\r20", "20%", 2},
		{"backspace", ">>> prinx\b\x1b[Kt", ">>> print", 9},
		{"an insertion", ">>> 13\b23\b", ">>> 123", 6},
		{"history", ">>> something long\x1b[14D\x1b[K1+1", ">>> 1+1", 7},
		{"moves stay on the line", "ab\x1b[99999999999999999999D\x1b[9Cc", "abc", 3},
		{"tabs", "a\tb", "a       b", 9},
		{"other languages", "héllo 世界", "héllo 世界", 8},
		{"colours and clearing are dropped", "\x1b[2J\x1b[1;31mred\x1b[?1049l", "red", 3},
		{"other escapes are shown", "\x1b]0;title\a\x1bc\u009b\xff", "␛]0;title␇␛c��", 14},
		{"a broken escape hides nothing", "\x1b[1\nnext", "␛[1|next", 4},
		{"an endless line is broken", strings.Repeat("x", 1001), strings.Repeat("x", 1000) + "|x", 1},
	} {
		var console live.Console
		console.Print(c.sent)
		if got := strings.Join(console.Lines(), "|"); got != c.want || console.Column() != c.column {
			t.Errorf("%s: got %q at column %d, want %q at %d", c.name, got, console.Column(), c.want, c.column)
		}
	}
}

func TestConsoleIsHarmlessHoweverItsBytesAreCut(t *testing.T) {
	pieces := []string{"\x1b", "[", "1", ";", "D", "C", "K", "]", "\b", "\r", "\n", "\t", "é", "世", "\xc2", "\x9b", "\x7f", "x", "1234567890"}
	rapid.Check(t, func(t *rapid.T) {
		sent := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "sent"), "")
		var whole, byByte live.Console
		whole.Print(sent)
		for i := range len(sent) {
			byByte.Print(sent[i : i+1])
		}
		text := strings.Join(whole.Lines(), "")
		if !slices.Equal(whole.Lines(), byByte.Lines()) || strings.ContainsFunc(text, unicode.IsControl) || !utf8.ValidString(text) {
			t.Fatalf("whole %q, by byte %q", whole.Lines(), byByte.Lines())
		}
	})
}
