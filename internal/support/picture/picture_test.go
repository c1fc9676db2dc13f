package picture

import (
	"strings"
	"testing"
)

func frameOf(rows string) (frame [5][5]uint8) {
	for i, level := range strings.ReplaceAll(rows, ":", "") {
		frame[i/5][i%5] = uint8(level - '0')
	}
	return frame
}

func TestName(t *testing.T) {
	for rows, want := range map[string]string{
		"00000:09090:00000:90009:09990": "Happy face",
		"00000:03030:00000:30003:03330": "Happy face",
		"99999:90000:99990:00009:99990": "5",
		"09900:90090:99990:90090:90090": "A",
		"09900:90090:90090:90090:09900": "0 or O",
		"00900:00900:00900:00000:00000": "Clock hand at 12",
		"00900:00300:00900:00000:00000": "",
		"00000:00000:00000:09000:00000": "", // one light, though a full stop looks the same
		"00000:00000:00000:00000:00000": "",
	} {
		if got := Name(frameOf(rows)); got != want {
			t.Errorf("%s is %q, want %q", rows, got, want)
		}
	}
}

func TestEveryImageHasItsOwnName(t *testing.T) {
	for _, b := range BuiltIns {
		if got := Name(frameOf(string(b.Image))); got != b.Words {
			t.Errorf("Image.%s is %q, want %q", b.Name, got, b.Words)
		}
	}
}
