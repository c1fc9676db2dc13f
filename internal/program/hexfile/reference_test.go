package hexfile_test

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/internal/support/userfile"
)

// A message goes to tools/hex-reference.js, or comes from it.
type message struct {
	Hexes []string          `json:"hexes"`
	Files map[string]string `json:"files"`
}

func reference(t *testing.T, operation string, request message) (answer message) {
	t.Helper()
	node := testenv.Program(t, "node", "nodejs")
	if _, err := os.Stat("../../../tools/node_modules/@microbit"); err != nil {
		testenv.Missing(t, "@microbit/microbit-fs and @microbit/microbit-universal-hex (npm ci in tools)")
	}
	input, err := json.Marshal(request)
	if err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal(output(t, input, node, "../../../tools/hex-reference.js", operation), &answer); err != nil {
		t.Fatal(err)
	}
	return answer
}

func output(t *testing.T, input []byte, program string, args ...string) []byte {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Stdin, cmd.Stderr = bytes.NewReader(input), t.Output()
	out, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// eachFirmware runs a test on the stand-ins and on whichever real firmware is at hand.
func eachFirmware(t *testing.T, test func(*testing.T, *hexfile.Image)) {
	for name, path := range map[string]func(testing.TB) string{
		"1.0.1": testenv.MicroPython101, "1.1.1": testenv.MicroPython111, "2.1.2": testenv.MicroPython212,
	} {
		t.Run(name, func(t *testing.T) {
			image := hextest.Load(t, path(t)).Images[0]
			if got := hextest.Firmware(t, image).Version; got != name {
				t.Errorf("the version reads as %q", got)
			}
			test(t, image)
		})
	}
	t.Run("V2 stand-in", func(t *testing.T) { test(t, hextest.StandIn(model.V2, "2.1.2")) })
}

func TestFileSystemAgreesWithMicrobitFS(t *testing.T) {
	texts := map[string]string{
		"main.py": strings.Repeat("#", 126-2-len("main.py")), // exactly fills a chunk
		"two.py":  strings.Repeat("#", 2*126-2-len("two.py")),
		"less.py": strings.Repeat("#", 126-2-len("less.py")-1),
		"more.py": strings.Repeat("#", 126-2-len("more.py")+1),
		"long.py": strings.Repeat("print('é')\n", 500),
	}
	var files []userfile.File
	for _, name := range slices.Sorted(maps.Keys(texts)) {
		files = append(files, userfile.File{Name: name, Data: []byte(texts[name])})
	}
	eachFirmware(t, func(t *testing.T, image *hexfile.Image) {
		bare := string(hextest.With(t, []*hexfile.Image{image}))
		ours := string(hextest.With(t, []*hexfile.Image{image}, files...))
		if got := reference(t, "read", message{Hexes: []string{bare, ours}}).Files; !maps.Equal(got, texts) {
			t.Errorf("microbit-fs reads %q", got)
		}
		theirs := reference(t, "write", message{[]string{bare}, texts}).Hexes[0]
		if !reflect.DeepEqual(parse(t, theirs).Images, parse(t, ours).Images) {
			t.Error("microbit-fs fills the flash differently")
		}
	})
}

func TestUniversalHexAgreesWithTheFoundationsLibrary(t *testing.T) {
	v1 := hextest.Load(t, testenv.MicroPython101(t)).Images[0]
	ours := string(hextest.With(t, []*hexfile.Image{v1, hextest.StandIn(model.V2, "2.1.2")}, mainPy("print(1)\n")))
	want := parse(t, ours).Images

	halves := reference(t, "split", message{Hexes: []string{ours}}).Hexes
	if got := slices.Concat(parse(t, halves[0]).Images, parse(t, halves[1]).Images); !reflect.DeepEqual(got, want) {
		t.Error("its halves of our file differ from what we put in")
	}
	if theirs := reference(t, "join", message{Hexes: halves}).Hexes[0]; theirs != ours {
		t.Error("it joins the halves into a different file")
	}
}

func TestReadsTheScriptThatUflashAppends(t *testing.T) {
	const script = "from microbit import *\ndisplay.scroll('é')\n"
	const embed = `import sys, uflash
sys.stdout.write(uflash.embed_hex(open(sys.argv[1]).read(), uflash.hexlify(sys.stdin.buffer.read())))`
	text := output(t, []byte(script), testenv.Python(t, "uflash", "python3-uflash"), "-c", embed, testenv.MicroPython101(t))
	wantFiles(t, parse(t, string(text)), mainPy(script))
}

func TestQEMUBootsOurHex(t *testing.T) {
	qemu := testenv.Program(t, "qemu-system-arm", "qemu-system-arm")
	exactlyOneChunk := "import answer\nprint('answer', answer.value)\n"
	exactlyOneChunk += strings.Repeat("#", 126-2-len("main.py")-len(exactlyOneChunk))
	path := filepath.Join(t.TempDir(), "boot.hex")
	text := hextest.With(t, hextest.Load(t, testenv.MicroPython101(t)).Images,
		mainPy(exactlyOneChunk), userfile.File{Name: "answer.py", Data: []byte(strings.Repeat("#\n", 200) + "value = 6 * 7\n")})
	if err := os.WriteFile(path, text, 0o644); err != nil {
		t.Fatal(err)
	}

	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	cmd := exec.CommandContext(ctx, qemu, "-M", "microbit", "-device", "loader,file="+path,
		"-display", "none", "-monitor", "none", "-serial", "stdio")
	cmd.Stderr = t.Output()
	serial, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(serial).ReadString('\n')
	stop()
	_ = cmd.Wait() // reports the kill
	if !strings.Contains(line, "answer 42") {
		t.Errorf("the serial port says %q", line)
	}
}
