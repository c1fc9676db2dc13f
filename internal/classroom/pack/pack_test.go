package pack

import (
	"bytes"
	"image/png"
	"strings"
	"testing"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/micropython/highlight"
)

func TestBaseName(t *testing.T) {
	for _, test := range []struct{ period, name, want string }{
		{"3", "Smith", "P3_Smith_Bug"},
		{"p03", "  De  la Cruz ", "P3_De la Cruz_Bug"},
		{"0", "Nu\u0301n\u0303ez-O'Neil", "P0_Núñez-O'Neil_Bug"},
		{"three", "Smith", ""},
		{"-1", "Smith", ""},
		{"3", "../Smith", ""},
		{"3", "a:b", ""},
		{"3", " ", ""},
		{"3", strings.Repeat("a", 300), ""},
	} {
		if got, err := BaseName(&assignment.Assignment{Name: "Bug"}, test.period, test.name); got != test.want || (err != nil) != (test.want == "") {
			t.Errorf("%q, %q: got %q, %v", test.period, test.name, got, err)
		}
	}
}

func TestPictureHasRoomAndColourForTheCode(t *testing.T) {
	code := "# bugs\nwhile True:\n\tsay('" + strings.Repeat("m", 2*mostColumns) + "', 8)\n"
	data, err := Picture("P3_Li_Bug.py", code)
	if err != nil {
		t.Fatal(err)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		t.Fatal(err)
	}
	size := picture.Bounds().Size()
	if rows := (size.Y - titleHeight - 2*margin) / rowHeight; rows != 5 {
		t.Errorf("%d rows, want two lines and one that takes three", rows)
	}
	seen := map[any]bool{}
	for i := range size.X * size.Y {
		seen[picture.At(i%size.X, i/size.X)] = true
	}
	for class, colour := range highlight.Colours {
		if !seen[colour] {
			t.Errorf("nothing has the colour of class %q", class)
		}
	}
}
