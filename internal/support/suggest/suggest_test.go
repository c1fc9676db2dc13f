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

func TestMisspelt(t *testing.T) {
	choices := []string{"display", "Load", "x"}
	for word, want := range map[string]string{"dispaly": "display", "load": "Load", "Load": "", "dis": "", "y": "", "Compass": ""} {
		if got := Misspelt(word, choices); got != want {
			t.Errorf("%q gave %q, want %q", word, got, want)
		}
	}
}
