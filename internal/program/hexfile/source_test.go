package hexfile_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/ulikunitz/xz/lzma"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/internal/support/userfile"
)

const (
	v1Files    = 0x38800
	v1Appended = 0x3E000
)

// v1With returns a stand-in V1 firmware with raw bytes in its flash.
func v1With(segments ...model.Segment) *hexfile.Hex {
	image := hextest.StandIn(model.V1, "1.1.1")
	image.Segments = slices.Insert(image.Segments, 1, segments...)
	return &hexfile.Hex{Images: []*hexfile.Image{image}}
}

func chunk(marker byte, data string, next byte) []byte {
	return slices.Concat([]byte{marker}, []byte(data), bytes.Repeat([]byte{0xFF}, 126-len(data)), []byte{next})
}

func wantFiles(t *testing.T, h *hexfile.Hex, want ...userfile.File) {
	t.Helper()
	source, err := h.Source()
	if err != nil {
		t.Fatal(err)
	}
	if !reflect.DeepEqual(source.Files, want) {
		t.Errorf("got %q, want %q", source.Files, want)
	}
}

func TestFilesOfEveryLengthComeBack(t *testing.T) {
	module := userfile.File{Name: strings.Repeat("n", 120), Data: []byte("\x00\xFF\xFE")}
	for _, image := range hextest.BothStandIns() {
		for size := range 260 {
			main := mainPy(strings.Repeat("#", size))
			wantFiles(t, parse(t, string(hextest.With(t, []*hexfile.Image{image}, module, main))), main, module)
		}
	}
}

func TestLargestMainPy(t *testing.T) {
	for i, largest := range []int{28_214, 20_150} {
		firmware := hextest.Firmware(t, hextest.BothStandIns()[i])
		if _, err := firmware.With(mainPy(strings.Repeat("#", largest))); err != nil {
			t.Error(err)
		}
		_, err := firmware.With(mainPy(strings.Repeat("#", largest+1)))
		if space := (*hexfile.SpaceError)(nil); !errors.As(err, &space) || space.Need != space.Room+128 {
			t.Errorf("%v with one byte more: %v", firmware, err)
		}
	}
}

func TestBadFileNamesAreRefused(t *testing.T) {
	firmware := hextest.Firmware(t, hextest.StandIn(model.V1, "1.1.1"))
	for _, files := range [][]userfile.File{{{}}, {{Name: strings.Repeat("n", 121)}}, {mainPy("a"), mainPy("b")}} {
		if _, err := firmware.With(files...); err == nil {
			t.Errorf("%q was accepted", files)
		}
	}
}

func TestFirmwareLeavesTheUsersFilesBehind(t *testing.T) {
	withFiles := parse(t, string(hextest.With(t, hextest.BothStandIns(), mainPy("secret"))))
	withScript := v1With(model.Segment{Addr: v1Appended, Data: []byte("MP\x06\x00secret")})
	for _, image := range append(withFiles.Images, withScript.Images...) {
		firmware := hextest.Firmware(t, image)
		if want := hextest.StandIn(image.Board, firmware.Version); !reflect.DeepEqual(firmware.Hex().Images[0], want) {
			t.Errorf("%v: got %v, want %v", firmware, firmware.Hex().Images[0], want)
		}
	}
}

func TestAppendedScript(t *testing.T) {
	script := model.Segment{Addr: v1Appended, Data: []byte("MP\x03\x00old\x00\x00")}
	wantFiles(t, v1With(script), mainPy("old"))

	file := model.Segment{Addr: v1Files, Data: chunk(0xFE, "\x0C\x07main.pynew", 0xFF)}
	wantFiles(t, v1With(file, script), mainPy("new"), userfile.File{Name: "appended_main.py", Data: []byte("old")})
}

// A hex read back from a board that has been writing files.
func TestUsedFileSystem(t *testing.T) {
	text := strings.Repeat("x", 117) + "tail"
	wantFiles(t, v1With(
		model.Segment{Addr: v1Files, Data: []byte{0xFD}},
		model.Segment{Addr: v1Files + 1024, Data: slices.Concat(
			chunk(3, "tail", 0xFF),
			chunk(0, "\x0C\x07main.pyold", 0xFF),
			chunk(0xFE, "\x04\x07main.py"+text[:117], 1),
			chunk(0xFE, "\xFF\x03logunclosed", 0xFF),
		)},
	), mainPy(text), userfile.File{Name: "log", Data: []byte{}})
}

func TestDamagedFileSystem(t *testing.T) {
	for name, data := range map[string][]byte{
		"link to itself":     chunk(0xFE, "\x09\x01a", 1),
		"link to nothing":    chunk(0xFE, "\x09\x01a", 2),
		"link past the end":  chunk(0xFE, "\x09\x01a", 250),
		"loop":               slices.Concat(chunk(0xFE, "\x09\x01a", 2), chunk(1, "", 3), chunk(2, "", 2)),
		"end inside name":    chunk(0xFE, "\x02\x07main.py", 0xFF),
		"name of 255 bytes":  chunk(0xFE, "\x09\xFFa", 0xFF),
		"end past the chunk": chunk(0xFE, "\x90\x01a", 0xFF),
	} {
		if _, err := v1With(model.Segment{Addr: v1Files, Data: data}).Source(); err == nil || !strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

const makeCodeProgram = "\x70\x8E\x3B\x92\xC6\x15\xA8\x41\xC4\x98\x66\xC9\x75\xEE\x51\x97"

func TestHexWithoutSourceSaysWhatItIs(t *testing.T) {
	plain := func(board model.Board, data string) []*hexfile.Image {
		return []*hexfile.Image{{Board: board, Segments: []model.Segment{{Data: []byte(data)}}}}
	}
	for want, images := range map[string][]*hexfile.Image{
		"MicroPython 1.1.1 for V1 and 2.1.2 for V2":         hextest.BothStandIns(),
		"a MakeCode program for V2":                         plain(model.V2, makeCodeProgram),
		"a compiled program (C++, Rust or the like) for V1": plain(model.V1, "code"),
		"a compiled program (C++, Rust or the like)":        plain(0, "code"),
	} {
		_, err := (&hexfile.Hex{Images: images}).Source()
		if err == nil || err.Error() != "this is "+want+", and it holds no source code" {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func makeCodeArchive(compression string, blob []byte) []byte {
	header := fmt.Sprintf(`{"compression":%q}`, compression)
	archive := binary.LittleEndian.AppendUint16([]byte("\x41\x14\x0E\x2F\xB8\x2F\xA2\xBB"), uint16(len(header)))
	archive = binary.LittleEndian.AppendUint32(archive, uint32(len(blob)))
	return slices.Concat(archive, []byte{0, 0}, []byte(header), blob)
}

func compress(t testing.TB, text string) []byte {
	t.Helper()
	var blob bytes.Buffer
	w, err := lzma.WriterConfig{DictCap: 4096}.NewWriter(&blob)
	if err == nil {
		_, err = w.Write([]byte(text))
	}
	if err != nil || w.Close() != nil {
		t.Fatal("cannot compress:", err)
	}
	return blob.Bytes()
}

func inFlash(archive []byte) *hexfile.Hex {
	return &hexfile.Hex{Images: []*hexfile.Image{{Segments: []model.Segment{{Data: append([]byte(makeCodeProgram), archive...)}}}}}
}

func TestMakeCodeSourceInEachOfItsPlaces(t *testing.T) {
	archive := makeCodeArchive("LZMA", compress(t, `{"name":"é"}{"a.md":"notes","main.ts":"code"}`))
	records := func(kind byte) (text string) {
		for i, part := range slices.Collect(slices.Chunk(archive, 16)) {
			text += record(kind, uint16(16*i), part...)
		}
		return text
	}
	program := wordAt(0, 0x20004000)
	for _, h := range []*hexfile.Hex{
		inFlash(archive),
		parse(t, program+records(0x0E)+endOfFile),
		parse(t, program+endOfFile+record(4, 0, 0x20, 0)+records(0)),
		parse(t, string(parse(t, "\n"+program+records(0x0E)+endOfFile).Bytes())), // rewritten
	} {
		wantFiles(t, h, userfile.File{Name: "main.ts", Data: []byte("code")}, userfile.File{Name: "a.md", Data: []byte("notes")})
	}
}

func TestMakeCodePythonProjectStartsInMainPy(t *testing.T) {
	project := `{"main.ts":"ts","main.py":"py","pxt.json":"{\"preferredEditor\":\"pyprj\"}"}`
	source, err := inFlash(makeCodeArchive("", []byte(project))).Source()
	if err != nil || source.Main != "main.py" {
		t.Errorf("got %q, %v", source, err)
	}
}

func TestSourceOfTheFirstEditorsAndOfProjects(t *testing.T) {
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join("testdata", name))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	anywhere := func(archive []byte) []byte {
		lookalike := []byte("\x41\x14\x0E\x2F\xB8\x2F\xA2\xBB and other constants")
		return (&hexfile.Hex{Images: []*hexfile.Image{{Segments: []model.Segment{{Data: lookalike}, {Addr: 0x3A000, Data: archive}}}}}).Bytes()
	}
	noise := make([]byte, 70_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	large := makeCodeArchive("LZMA", compress(t, fmt.Sprintf(`{}{"main.ts":"large","art":"%x"}`, noise)))
	large[12] = 0 // MakeCode leaves out the top of the size
	for want, data := range map[string][]byte{
		"main.js function onStart() {\n\tmicrobit.say(\"Go\");\n}\n": read("old-editor.hex.txt"),
		"main.ts basic.showNumber(1)\n":                              read("project.mkcd"),
		"main.ts plain":                                              []byte(`{"meta":{},"source":"{\"main.ts\":\"plain\"}"}`),
		"main.ts large":                                              anywhere(large),
		"main.xml <xml/>":                                            anywhere(makeCodeArchive("LZMA", compress(t, `{"editor":"blockly"}<xml/>`))),
		`main.js {"a":"b"}`:                                          anywhere(makeCodeArchive("LZMA", compress(t, `{"editor":"codekingdoms"}{"a":"b"}`))),
		"main.txt action main;":                                      anywhere(makeCodeArchive("", []byte("action main;"))),
	} {
		if source, err := hexfile.SourceOf(data); err != nil || source.Main+" "+string(source.Files[0].Data) != want {
			t.Errorf("got %.80q, %v, want %q", source.Files, err, want)
		}
	}
	for want, data := range map[string][]byte{
		"does not know": anywhere(makeCodeArchive("zstd", nil)), "holds no source": anywhere(nil),
		"damaged": read("project.mkcd")[:99], "does not start with a colon": []byte(`{"a":1}`),
	} {
		if _, err := hexfile.SourceOf(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestMakeCodeSourceIsBounded(t *testing.T) {
	_, err := inFlash(makeCodeArchive("LZMA", compress(t, strings.Repeat(" ", userfile.MaxSize+1)))).Source()
	if err == nil || !strings.Contains(err.Error(), "limit of 8 MB") {
		t.Errorf("got %v", err)
	}
	greedy := compress(t, `{"main.ts":"code"}`)
	binary.LittleEndian.PutUint32(greedy[1:], 0xFFFFFFFF) // asks for a 4 GB dictionary
	wantFiles(t, inFlash(makeCodeArchive("LZMA", greedy)), userfile.File{Name: "main.ts", Data: []byte("code")})
}

const heartInMakeCode = "// é, 猫 and 🐛\nbasic.showIcon(IconNames.Heart)\n"

func TestSourceFromMakeCodesCompiler(t *testing.T) {
	h := hextest.Load(t, testenv.MakeCode(t, heartInMakeCode))
	source, err := h.Source()
	if err != nil || string(source.Files[0].Data) != heartInMakeCode || h.Describe() != "a MakeCode program for V1 and V2" {
		t.Errorf("got %s with %q, %v", h.Describe(), source.Files, err)
	}
}

func TestSourceFromTheEditors(t *testing.T) {
	for name, want := range map[string]string{
		"0.9.hex":                    `print ("PASS2")`,
		"1.0.1.hex":                  `print ("PASS1")`,
		"python-serial-writer.hex":   `print("Python")`,
		"makecode.hex":               "basic.forever",
		"makecode-serial-writer.hex": `serial.writeLine("MakeCode")`,
	} {
		t.Run(name, func(t *testing.T) {
			path := testenv.OptionalHex(t, name) // from testData in the Python editor's repository
			h := hextest.Load(t, path)
			if source, err := h.Source(); err != nil || !strings.Contains(string(source.Files[0].Data), want) {
				t.Errorf("got %q, %v", source.Files, err)
			}
			if original, err := userfile.Read(path); err != nil || !bytes.Equal(h.Bytes(), original) {
				t.Errorf("an editor's file would be rewritten for the board (%v)", err)
			}
		})
	}
}

func FuzzFileSystem(f *testing.F) {
	f.Add(slices.Concat(chunk(0xFE, "\x04\x07main.py", 2), chunk(1, "tail", 0xFF)), []byte("MP\x01\x00x"), []byte{0xE2, 0})
	f.Fuzz(func(t *testing.T, chunks, appended, pagesUsed []byte) {
		h := v1With(
			model.Segment{Addr: v1Files, Data: chunks[:min(len(chunks), 0x5000)]},
			model.Segment{Addr: v1Appended, Data: appended[:min(len(appended), 0x2000)]})
		copy(h.Images[0].Segments[3].Data[14:], pagesUsed)
		checkFirmwareTakesFiles(t, h)
	})
}

func FuzzLayoutTable(f *testing.F) {
	f.Add(hextest.StandIn(model.V2, "2").Segments[1].Data)
	f.Fuzz(func(t *testing.T, table []byte) {
		image := hextest.StandIn(model.V2, "2")
		copy(image.Segments[1].Data, table)
		checkFirmwareTakesFiles(t, &hexfile.Hex{Images: []*hexfile.Image{image}})
	})
}

// checkFirmwareTakesFiles checks that whatever passes for firmware gives back the file put on it.
func checkFirmwareTakesFiles(t *testing.T, h *hexfile.Hex) {
	_, _ = h.Source() // must not panic
	if firmware, err := h.Images[0].MicroPython(); err == nil {
		image, err := firmware.With(mainPy("x"))
		if err != nil {
			t.Fatal(err)
		}
		wantFiles(t, &hexfile.Hex{Images: []*hexfile.Image{image}}, mainPy("x"))
	}
}

func FuzzMakeCode(f *testing.F) {
	f.Add(makeCodeArchive("LZMA", compress(f, `{}{"main.ts":"code"}`)))
	f.Add(makeCodeArchive("", []byte("{\"main.ts\":\"\xED\xA0\xBD\xED\xB0\x9B\"}")))
	f.Fuzz(func(t *testing.T, archive []byte) {
		if source, err := inFlash(archive).Source(); err == nil && len(source.Files) == 0 {
			t.Error("no files and no error")
		}
	})
}
