package highlight

import (
	"strings"
	"testing"
)

func TestLines(t *testing.T) {
	for code, want := range map[string]string{
		"if x1 >= 0.5:  # 'so'":      "k[if] x1 >= n[0.5]:  c[# 'so']",
		`iffy = f("a\"#", 'b')`:      `iffy = f[f](s["a\"#"], s['b'])`,
		"'''a\n\nb''' or\n\n\tpass":  "s['''a]\n\ns[b'''] k[or]\n\n    k[pass]",
		"say('unfinished\nnot \x1b!": "f[say](s['unfinished]\nk[not] ␛!",
	} {
		var lines []string
		for _, line := range Lines(code) {
			text := ""
			for _, span := range line {
				if span.Class != Plain {
					span.Text = string(span.Class) + "[" + span.Text + "]"
				}
				text += span.Text
			}
			lines = append(lines, text)
		}
		if got := strings.Join(lines, "\n"); got != want {
			t.Errorf("%q:\n got %q\nwant %q", code, got, want)
		}
	}
}
