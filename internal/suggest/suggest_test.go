package suggest

import "testing"

func TestLikely(t *testing.T) {
	choices := []string{"run", "play", "version", "a"}
	for word, want := range map[string]string{
		"rnu": "run", "PLYA": "play", "v": "version", "versions": "version",
		"": "", "c": "", "board": "",
	} {
		if got := Likely(word, choices); got != want {
			t.Errorf("%q gave %q, want %q", word, got, want)
		}
	}
}
