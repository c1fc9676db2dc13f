package hexfile_test

import (
	"bytes"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bitcade/internal/program/hexfile"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/internal/support/userfile"
)

func section(id uint16, records string) string {
	text := record(4, 0, 0, 0) + record(0x0A, 0, byte(id>>8), byte(id), 0xC0, 0xDE) + records
	return text + strings.Repeat("\n", -len(text)&511)
}

// Each text is one that Parse reads rightly, and that some DAPLink does not.
func TestWhatABoardWouldMisreadIsWrittenAfresh(t *testing.T) {
	v1, v2 := wordAt(0, 0x20004000), wordAt(0, 0x20020000)
	word := []byte{1, 2, 3, 4}
	padded := func(text string, size int) string { return text + strings.Repeat("\n", size-len(text)) }
	archive := makeCodeArchive("", []byte(`{"main.ts":"code"}`))
	source := record(4, 0, 0x20, 0) + record(0, 0, archive[:32]...) + record(0, 32, archive[32:]...)
	v1Section, v2Section := section(0x9900, record(0, 0, word...)), section(0x9903, record(0x0D, 0, 5))
	for name, c := range map[string]struct {
		text    string
		version int
	}{
		"no last line end":          {v1 + strings.TrimSpace(endOfFile), 253},
		"spaces":                    {strings.ReplaceAll(v1+endOfFile, "\n", " \n"), 234},
		"a blank line first":        {"\n" + v2 + endOfFile, 258},
		"a long record":             {v2 + record(0, 4, make([]byte, 33)...) + endOfFile, 258},
		"source after the end":      {padded(v1+endOfFile, 512) + source, 234},
		"source in RAM":             {v1 + source + endOfFile, 234},
		"a segment address":         {v1 + record(2, 0, 0x10, 0) + record(0, 8, word...) + endOfFile, 241},
		"a small segment address":   {v2 + record(2, 0, 0x01, 0) + record(0, 8, word...) + endOfFile, 258},
		"backwards":                 {record(0, 8, word...) + v1 + endOfFile, 253},
		"twice":                     {v1 + v1 + endOfFile, 241},
		"back from the end of 64 K": {v2 + record(0, 0xFFFC, word...) + record(0, 8, word...) + endOfFile, 257},
		"the UICR over two blocks":  {padded(v1+wordAt(0x100010C0, 1), 500) + record(0, 0x10C4, word...) + endOfFile, 243},
		"a V2's record for a V1":    {v1 + record(0x0D, 4, word...) + endOfFile, 254},
		"a V1's record for a V2":    {v1Section + section(0x9903, record(0, 8, 5)) + endOfFile, 253},
		"a section out of line":     {v1Section[:500] + v2Section + endOfFile, 257},
		"one V2's own number":       {v1Section + section(0x9904, record(0x0D, 0, 5)) + endOfFile, 258},
		"the V1's section last":     {v2Section + strings.TrimSpace(v1Section) + "\n" + endOfFile, 258},
		"a section's record first":  {record(0x0A, 0, 0x99, 0, 0xC0, 0xDE) + v1 + endOfFile, 243},
	} {
		t.Run(name, func(t *testing.T) {
			h := parse(t, c.text)
			d := hextest.DAPLinks[slices.IndexFunc(hextest.DAPLinks, func(d hextest.DAPLink) bool { return d.Version == c.version })]
			if d.Flashes([]byte(c.text), h.Image(d.Board)) == nil {
				t.Errorf("DAPLink %04d reads it rightly as it is", c.version)
			}
			hextest.WantFlashes(t, h.Bytes(), h.Images...)
			if strings.Contains(c.text, source) {
				wantFiles(t, parse(t, string(h.Bytes())), userfile.File{Name: "main.ts", Data: []byte("code")})
			}
		})
	}
}

func TestWhateverParsesReachesABoard(t *testing.T) {
	random, passedOn := rand.New(rand.NewPCG(2, 2)), 0
	for range 3000 {
		text, offset := wordAt(0, []uint32{0x20004000, 0x20020000, 0}[random.IntN(3)]), uint16(4)
		for range random.IntN(12) {
			switch data := bytes.Repeat([]byte{7}, 1+random.IntN(32)); random.IntN(16) {
			case 0:
				text += record(4, 0, 0, byte(random.IntN(3)))
			case 1:
				text += record(2, 0, byte(8*random.IntN(4)), 0)
			case 2:
				offset = uint16(random.IntN(3))*0x7FF0 + 4
			case 3:
				text += record(0x0D+byte(random.IntN(2)), offset, data...)
			case 4:
				text += endOfFile + strings.Repeat("\n", -len(text+endOfFile)&511*random.IntN(2))
			default:
				text, offset = text+record(0, offset, data...), offset+uint16(len(data))
			}
		}
		text = strings.ReplaceAll(text+endOfFile, "\n", []string{"\n", "\r\n"}[random.IntN(2)])
		if h, err := hexfile.Parse([]byte(text)); err == nil {
			if hextest.WantFlashes(t, h.Bytes(), h.Images...); t.Failed() {
				t.Fatalf("from\n%s", text)
			}
			if string(h.Bytes()) == text {
				passedOn++
			}
		}
	}
	if passedOn < 500 {
		t.Errorf("only %d were passed on as they were", passedOn)
	}
}

// The length of a program moves all that follows it through the USB blocks.
func TestOurHexesReachABoard(t *testing.T) {
	for size := range 40 {
		standIns, program := hextest.BothStandIns(), mainPy(strings.Repeat("#", 126*size))
		for _, images := range [][]*hexfile.Image{standIns, standIns[:1], standIns[1:]} {
			text := hextest.With(t, images, program)
			h := parse(t, string(text))
			if hextest.WantFlashes(t, text, h.Images...); !bytes.Equal(h.Bytes(), text) {
				t.Fatal("our own hex is written afresh")
			}
		}
	}
}

func TestRealHexesReachABoard(t *testing.T) {
	paths := map[string]func(testing.TB) string{
		"MicroPython 1.0.1": testenv.MicroPython101, "MicroPython 1.1.1": testenv.MicroPython111, "MicroPython 2.1.2": testenv.MicroPython212,
		"MakeCode": func(t testing.TB) string { return testenv.MakeCode(t, heartInMakeCode) },
	}
	for _, name := range []string{"0.9.hex", "1.0.1.hex", "makecode.hex", "python-serial-writer.hex", "makecode-serial-writer.hex"} {
		paths[name] = func(t testing.TB) string { return testenv.OptionalHex(t, name) }
	}
	for name, path := range paths {
		t.Run(name, func(t *testing.T) {
			h := hextest.Load(t, path(t))
			hextest.WantFlashes(t, h.Bytes(), h.Images...)
			hextest.WantFlashes(t, (&hexfile.Hex{Images: h.Images}).Bytes(), h.Images...)
		})
	}
}

// MakeCode opens a hex by looking for these lines.
func TestRewrittenSourceIsInTheFormThatMakeCodeReads(t *testing.T) {
	archive := makeCodeArchive("", []byte(`{"main.ts":"code"}`))
	for _, program := range []string{wordAt(0, 0x20004000), section(0x9900, record(0, 0, 1)) + section(0x9903, record(0x0D, 0, 2))} {
		text := parse(t, program+record(0x0E, 0, archive...)+endOfFile).Bytes()
		if !regexp.MustCompile(`\n:1000000E41140E2FB82FA2BB.{18}\n(:10....0E.{34}\n){3}:00000001FF\n$`).Match(text) {
			t.Errorf("got\n%s", text)
		}
	}
}
