package hexfile_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/userfile"
)

const endOfFile = ":00000001FF\n"

// record writes one line of hex, without the code under test.
func record(kind byte, offset uint16, data ...byte) string {
	raw := append([]byte{byte(len(data)), byte(offset >> 8), byte(offset), kind}, data...)
	var sum byte
	for _, b := range raw {
		sum -= b
	}
	return fmt.Sprintf(":%X%02X\n", raw, sum)
}

// wordAt writes the lines that put a word at an address.
func wordAt(addr, word uint32) string {
	return record(4, 0, byte(addr>>24), byte(addr>>16)) +
		record(0, uint16(addr), byte(word), byte(word>>8), byte(word>>16), byte(word>>24))
}

func parse(t testing.TB, text string) *hexfile.Hex {
	t.Helper()
	return hextest.Parse(t, []byte(text))
}

func mainPy(text string) userfile.File { return userfile.File{Name: "main.py", Data: []byte(text)} }

func TestParseJoinsAndOrdersRecords(t *testing.T) {
	h := parse(t, record(2, 0, 0x10, 0x00)+record(0, 4, 7, 8)+ // segment address 0x10000
		record(4, 0, 0, 0)+record(0, 2, 3, 4)+record(0, 0, 1, 2)+record(0, 3, 4, 5)+
		record(5, 0, 0, 0, 0, 1)+wordAt(0x20000000, 9)+endOfFile)
	want := []model.Segment{{Addr: 0, Data: []byte{1, 2, 3, 4, 5}}, {Addr: 0x10004, Data: []byte{7, 8}}}
	if got := h.Images[0].Segments; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestParseSplitsAUniversalHex(t *testing.T) {
	part := func(id uint16, kind byte, offset uint16, value byte) string {
		return record(4, 0, 0, 0) + record(0x0A, 0, byte(id>>8), byte(id), 0xC0, 0xDE) + record(kind, offset, value) + record(0x0C, 0, 0xFF)
	}
	// In the deprecated format a board has many sections. Other devices' are skipped.
	h := parse(t, part(0x9901, 0, 0, 1)+part(0x9903, 0x0D, 0, 2)+part(0x1234, 0x0D, 0, 9)+part(0x9900, 0, 1, 3)+endOfFile)
	for board, want := range map[model.Board][]byte{model.V1: {1, 3}, model.V2: {2}} {
		if got := h.Image(board).Segments; !reflect.DeepEqual(got, []model.Segment{{Data: want}}) {
			t.Errorf("%v has %v, want %v", board, got, want)
		}
	}
}

func TestPlainHexShowsItsBoard(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want model.Board
	}{
		"V1 bootloader":          {wordAt(0, 0x7C0) + wordAt(0x10001014, 0x3C000), model.V1},
		"V2 bootloader":          {wordAt(0, 0x20000400) + wordAt(0x10001014, 0x77000), model.V2},
		"stack at 16 KB":         {wordAt(0, 0x20004000), model.V1},
		"16 KB, an M4's vectors": {wordAt(0, 0x20004000) + wordAt(0x10, 0x101) + wordAt(0x1C, 0), 0},
		"stack at 128 KB":        {wordAt(0, 0x20020000), model.V2},
		"stack below statics":    {wordAt(0, 0x2001FBC0), model.V2},
		"data past 256 KB":       {wordAt(0, 0x20001000) + wordAt(0x40000, 1), model.V2},
		"V1 application alone":   {wordAt(0x18000, 0x20004000), model.V1},
		"V2 application alone":   {wordAt(0x1C000, 0x20020000), model.V2},
		"stack low in RAM":       {wordAt(0, 0x20000B00), 0},
		"a constant in the code": {wordAt(0, 0x20000300) + wordAt(0x18000, 0x20004000), 0},
	} {
		if got := parse(t, c.text+endOfFile).Images[0].Board; got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestHexAsPeopleSaveIt(t *testing.T) {
	clean := string(hextest.With(t, hextest.BothStandIns(), mainPy("print(1)\n")))
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	if err != nil {
		t.Fatal(err)
	}
	for name, text := range map[string]string{
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"lower case":      strings.ToLower(clean),
		"blank lines":     "\n" + strings.ReplaceAll(clean, "\n", "\n\n"),
		"trailing spaces": strings.ReplaceAll(clean, "\n", " \t\n"),
		"no last newline": strings.TrimSpace(clean),
		"BOM":             "\uFEFF" + clean,
		"UTF-16":          utf16,
		"Ctrl-Z":          clean + "\x1A",
		"row of colons":   strings.Replace(clean, endOfFile, ":::::::::::\n"+endOfFile, 1),
	} {
		h := parse(t, text)
		if !reflect.DeepEqual(h.Images, parse(t, clean).Images) {
			t.Errorf("%s: reads differently from the clean file", name)
		}
		// What goes to a real board must be the clean file too.
		if !strings.EqualFold(string(h.Bytes()), clean) && name != "Ctrl-Z" {
			t.Errorf("%s: is not mended for a board", name)
		}
	}
}

func TestFitFileIsPassedOnUnchanged(t *testing.T) {
	text := strings.ReplaceAll(wordAt(0, 0x20004000)+record(0, 4, 1)+record(5, 0, 0, 0, 0, 1)+endOfFile, "\n", "\r\n")
	if got := string(parse(t, text).Bytes()); got != text {
		t.Errorf("got\n%s", got)
	}
	backwards := record(0, 4, 1) + wordAt(0, 0x20004000) + endOfFile
	if got, want := string(parse(t, backwards).Bytes()), record(4, 0, 0, 0)+record(0, 0, 0, 0x40, 0, 0x20, 1)+endOfFile; got != want {
		t.Errorf("a V1 needs ascending addresses, got\n%s", got)
	}
}

func TestParseNamesTheCause(t *testing.T) {
	good := record(0, 0, 1, 2, 3, 4)
	for _, c := range []struct{ text, want string }{
		{"", "empty"},
		{" \r\n", "empty"},
		{good, "cut short"},
		{good + good[:12], "cut short"},
		{good + good[:12] + "\n", "cut short"},
		{good + ":", "cut short"},
		{good + strings.Repeat("\x00", 99), "cut short"},
		{good + good[:12] + strings.Repeat("\x00", 99), "cut short"},
		{good + good[:12] + "\n" + endOfFile, "line 2 is too short"},
		{good + "\r\n\r" + strings.Replace(good, "0102", "0103", 1) + endOfFile, "line 4 has a bad checksum"},
		{strings.Replace(good, "0102", "01G2", 1) + endOfFile, "line 1 has a character that is not a hex digit"},
		{good + "hello\n" + endOfFile, "line 2 is not a hex record"},
		{record(7, 0) + endOfFile, "unknown record type 07"},
		{record(4, 0, 1) + endOfFile, "line 1 is too short"},
		{good + record(0, 2, 9) + endOfFile, "different contents twice for address 0x2"},
		{wordAt(0x08000000, 1) + endOfFile, "not a micro:bit program: it has data at address 0x8000000"},
		{wordAt(0xFFFFFFFE, 1) + endOfFile, "not a micro:bit program"},
		{record(0x0A, 0, 0x99, 0) + wordAt(0x40000, 1) + endOfFile, "past the end of a V1's flash"},
		{good + record(0x0A, 0, 0x99, 0) + good + endOfFile, "outside its boards' sections"},
		{endOfFile, "no program"},
		{"\n\n<!DOCTYPE html>\n<html>", "a web page"},
		{"PK\x03\x04\x14\x00", "a zip archive"},
		{"\x89PNG\r\n\x1a\n", "a picture"},
		{"\xFF\xD8\xFF\xE0\x00\x10JFIF", "a picture"},
		{"\x7FELF\x01", "objcopy"},
		{"\x5D\x00\x00\x80\x00", "a MakeCode project"},
		{"\x00\x40\x00\x20", "binary data"},
		{"# mine\nfrom microbit import *\n", "Python source"},
		{"404: Not Found", "does not start with a colon"},
		{strings.Repeat(good, userfile.MaxSize/len(good)+1), "limit of 8 MB"},
	} {
		if _, err := hexfile.Parse([]byte(c.text)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.40q: got %v, want %q", c.text, err, c.want)
		}
	}
}

func randomImage(random *rand.Rand, board model.Board, longest int) *hexfile.Image {
	image := &hexfile.Image{Board: board}
	for addr := random.IntN(99); ; {
		data := make([]byte, 1+random.IntN(longest))
		if addr+len(data) > int(board)<<18 {
			return image
		}
		for i := range data {
			data[i] = byte(random.Uint32())
		}
		image.Segments = append(image.Segments, model.Segment{Addr: uint32(addr), Data: data})
		addr += len(data) + 1 + random.IntN(20_000)
	}
}

func TestUniversalHexRoundTripsAndKeepsToTheSpecification(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 300 {
		want := []*hexfile.Image{randomImage(random, model.V1, 700), randomImage(random, model.V2, 700)}
		text := string((&hexfile.Hex{Images: want}).Bytes())
		if !reflect.DeepEqual(parse(t, text).Images, want) {
			t.Fatal("the images changed")
		}
		v2Start := strings.Index(text, ":0400000A9903") - len(record(4, 0, 0, 0))
		if end := len(text) - len(endOfFile); v2Start%512 != 0 || end%512 != 0 {
			t.Fatalf("the sections end at %d and %d, not at multiples of 512", v2Start, end)
		}
		for line := range strings.Lines(text) {
			if line[1:3] > "20" {
				t.Fatalf("over 32 bytes in %s", line)
			}
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(hextest.With(f, hextest.BothStandIns(), mainPy("x")))
	f.Add([]byte(wordAt(0, 0x20004000) + endOfFile + wordAt(0x20000000, 1)))
	f.Add([]byte("\xFF\xFE:\x000\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		checkSurvivesRewriting(t, data)
		// Random changes nearly always spoil a checksum, so also try the data as sound records.
		var text strings.Builder
		for len(data) >= 4 {
			end := min(len(data), 4+int(data[3]%40))
			text.WriteString(record(data[0]%15, uint16(data[1])<<8|uint16(data[2]), data[4:end]...))
			data = data[end:]
		}
		checkSurvivesRewriting(t, []byte(text.String()+endOfFile))
	})
}

func checkSurvivesRewriting(t *testing.T, data []byte) {
	h, err := hexfile.Parse(data)
	if err != nil {
		return
	}
	_, _ = h.Source() // must not panic
	again := parse(t, string((&hexfile.Hex{Images: h.Images}).Bytes()))
	for i, image := range h.Images {
		if !reflect.DeepEqual(again.Images[i].Segments, image.Segments) {
			t.Errorf("%v became %v", image.Segments, again.Images[i].Segments)
		}
	}
}

// editorSized is as large as the Python editor's universal hex, 1.8 MB.
func editorSized() *hexfile.Hex {
	filled := func(board model.Board, size int) *hexfile.Image {
		return &hexfile.Image{Board: board, Segments: []model.Segment{{Data: bytes.Repeat([]byte{0x5A, 0xC3}, size/2)}}}
	}
	return &hexfile.Hex{Images: []*hexfile.Image{filled(model.V1, 256<<10), filled(model.V2, 512<<10)}}
}

func BenchmarkParse(b *testing.B) {
	text := editorSized().Bytes()
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := hexfile.Parse(text); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkWrite(b *testing.B) {
	h := editorSized()
	for b.Loop() {
		b.SetBytes(int64(len(h.Bytes())))
	}
}
