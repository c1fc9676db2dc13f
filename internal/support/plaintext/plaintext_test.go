package plaintext

import (
	"strings"
	"testing"
)

func TestDecode(t *testing.T) {
	for name, saved := range map[string]string{
		"clean":     "é\nb\n",
		"CRLF":      "é\r\nb\r\n",
		"CR":        "é\rb\r",
		"BOM":       "\xef\xbb\xbfé\nb\n",
		"UTF-16 LE": "\xff\xfe\xe9\x00\r\x00\n\x00b\x00\n\x00",
		"UTF-16 BE": "\xfe\xff\x00\xe9\x00\n\x00b\x00\n",
	} {
		if got := Decode([]byte(saved)); got != "é\nb\n" {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestPrintable(t *testing.T) {
	got := Printable("a\x1b[2J\u009b\x9b\u202e\tb\r\n")
	if want := "a␛[2J\ufffd\ufffd\ufffd\tb␍\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnOlderEncodingIsFoundAndNotChanged(t *testing.T) {
	for saved, want := range map[string]string{
		"é \uFFFD\n": "", "Ol\xe9": "line 1: ", "é\r\n\r\n\x93Go\x94": "line 3: ", "\xef\xbb\xbfa\r\xe9\n": "line 2: ",
		strings.Repeat("long\n", 9999) + "\xa0": "line 10000: ",
	} {
		if err := Check(Decode([]byte(saved))); (err == nil) != (want == "") || err != nil && !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", saved, err, want)
		}
	}
}
