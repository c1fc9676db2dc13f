package page_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"reflect"
	"testing"

	"github.com/chromedp/chromedp"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
)

const mockFile = "testdata/daplink.js"

// withMock gives the page a USB port, with a micro:bit in it that has a release of DAPLink.
func withMock(t testing.TB, boardID, release string) chromedp.Action[chromedp.Void] {
	source, err := os.ReadFile(mockFile)
	if err != nil {
		t.Fatal(err)
	}
	return beforeLoad(fmt.Sprintf("%s\nmockUSB.plugIn(%q, %q)", source, boardID, release))
}

// flashedByTheFoundation returns what their library leaves in the mock's flash.
func flashedByTheFoundation(t *testing.T, boardID, release string, hex []byte) (flash []model.Segment) {
	if _, err := os.Stat(testenv.Path(t, "tools") + "/node_modules/@microbit/microbit-connection"); err != nil {
		testenv.Missing(t, "@microbit/microbit-connection (npm ci in tools)")
	}
	node := exec.CommandContext(t.Context(), testenv.Program(t, "node", "nodejs"), testenv.Path(t, "tools/usb-reference.js"), mockFile, boardID, release)
	node.Stdin, node.Stderr = bytes.NewReader(hex), t.Output()
	out, err := node.Output()
	if err == nil {
		err = json.Unmarshal(out, &flash)
	}
	if err != nil {
		t.Fatal(err)
	}
	return flash
}

func (v visitor) sendToBoard(button string) []model.Segment {
	v.Helper()
	v.run(`toasts = []`)
	v.click(button)
	v.waitForToast("Sent to the micro:bit")
	return evaluate[[]model.Segment](v, `mockUSB.board.segments()`)
}

func (v visitor) wantFlash(got []model.Segment, hex []byte, board model.Board) {
	v.Helper()
	parsed, err := hexfile.Parse(hex)
	v.check(err)
	for _, image := range parsed.Images {
		if image.Board == board && reflect.DeepEqual(got, image.Segments) {
			return
		}
	}
	v.Errorf("the flash, in %d segments, is not the hex's for a %v", len(got), board)
}

func TestSendingFlashesAsTheFoundationsLibraryDoes(t *testing.T) {
	t.Parallel()
	v1 := func(t testing.TB) firmware.Set { return v1Firmware(t) }
	for _, c := range []struct {
		boardID, release string
		firmware         func(testing.TB) firmware.Set
	}{
		{"9900", "0249", v1},
		{"9901", "0257", func(t testing.TB) firmware.Set { return firmwareIn(t, testenv.MicroPython111(t)) }},
		{"9904", "0257", func(t testing.TB) firmware.Set { return firmwareIn(t, testenv.MicroPython212(t)) }},
		{"9906", "next", func(t testing.TB) firmware.Set {
			return firmware.Set{hextest.Firmware(t, hextest.StandIn(model.V2, "2.1.2"))}
		}},
	} {
		t.Run(c.boardID+"/"+c.release, func(t *testing.T) {
			set := c.firmware(t)
			v := visit(t, server(t, append(set, v1(t)...))+"?game=bug", withMock(t, c.boardID, c.release))
			flash := v.sendToBoard("#flash")

			game, err := program.Open("bug")
			v.check(err)
			build, err := game.Hex(program.Options{Board: set[0].Board, Firmware: set})
			v.check(err)
			v.wantFlash(flash, build.Bytes(), set[0].Board)
			if !reflect.DeepEqual(flash, flashedByTheFoundation(t, c.boardID, c.release, build.Bytes())) {
				t.Error("the Foundation's library leaves another flash")
			}
		})
	}
}

func TestABoardIsSentTheEditorsTextAndThenHeard(t *testing.T) {
	t.Parallel()
	onBothHosts(t, func(t *testing.T, start host) {
		v := visit(t, start(t, v1Firmware(t)), withMock(t, "9900", "0249"))
		v.drop("mine.py", []byte("print('emulated')"))
		v.waitForText("#serial", "emulated")
		v.rewrite("print('not run yet')")
		v.run(`(window.shown = new Set(), mockUSB.board.onPacket = () => shown.add($("#flashed").checkVisibility() && $("#flashed").value))`)
		v.wantFlash(v.sendToBoard("#flash"), v.download("hex", "mine.hex"), model.V1)
		v.waitFor(`shown.has(0.5) && !$("#flashing").checkVisibility()`)

		v.waitFor(`text("#serial") === "hello from the board\n"`) // though the computer's serial port takes the first bytes
		v.run(`mockUSB.board.print("<b>" + "é".repeat(40))`)      // a packet ends inside a character
		v.waitFor(`text("#serial").endsWith("<b>" + "é".repeat(40))`)
		v.click("#line")
		v.write("6 * 7")
		v.press("Enter")
		v.waitForText("#serial", "6 * 7\n>>> ")
		v.click("#show-console")
		v.waitFor(`text("#serial").includes("emulated") && !text("#serial").includes("6 * 7")`)

		v.rewrite("print('second')")
		v.wantFlash(v.sendToBoard("#flash"), v.download("hex", "mine.hex"), model.V1)
		v.waitFor(`mockUSB.asked === 1 && text("#serial") === "hello from the board\n"`)

		for _, hidden := range []bool{true, false} {
			v.run(`(Object.defineProperty(document, "hidden", {value: %v, configurable: true}), document.dispatchEvent(new Event("visibilitychange")))`, hidden)
			v.waitFor(`mockUSB.board.opened === %v`, !hidden)
		}
		v.run(`mockUSB.board.print("back")`)
		v.waitForText("#serial", "back")
		v.run(`mockUSB.unplug()`)
		v.waitForToast("no longer connected")
		v.waitFor(`$("#show-device").hidden && text("#serial").includes("emulated")`)
	})
}

func TestAUniversalMakeCodeHexIsSentForTheBoardAlone(t *testing.T) {
	t.Parallel()
	hex, err := os.ReadFile(testenv.MakeCode(t, `basic.showIcon(IconNames.Heart)`))
	if err != nil {
		t.Fatal(err)
	}
	v := visit(t, server(t, nil), withMock(t, "9900", "0249"))
	v.drop("heart.hex", hex)
	v.waitForText("#title", "heart.hex")
	v.wantFlash(v.sendToBoard("#flash"), hex, model.V1)
	v.waitFor(`mockUSB.board.typed === "" && mockUSB.board.starts === 1`)
	v.click("#disconnect")
	v.waitFor(`!mockUSB.board.opened`)
}

func TestEachFailureToSendSaysWhatToDo(t *testing.T) {
	t.Parallel()
	standIn := firmware.Set{hextest.Firmware(t, hextest.StandIn(model.V2, "2.1.2"))} // which is small
	v := visit(t, server(t, standIn)+"?game=bug", withMock(t, "9904", "0257"))
	hex := v.download("hex", "bug.hex")
	for _, c := range []struct{ release, trouble, advice, remedy string }{
		{"0257", `usb.board.plugged = false`, "another cable", `usb.board.plugged = true`},
		{"0241", `0`, "too old", `usb.plugIn("9904", "0257")`},
		{"0257", `usb.board.inUse = true`, "busy", `usb.board.inUse = false`},
		{"0257", `usb.board.onPacket = (n) => n === 20 && usb.unplug()`, "was unplugged", `usb.plugIn("9904", "0257")`},
		{"0249", `usb.board.failsFrom = 0x1000`, "could not store", `usb.board.failsFrom = Infinity`},
		{"next", `usb.board.failsFrom = 0x1000`, "could not store", `usb.board.failsFrom = Infinity`},
	} {
		v.run(`((usb) => { usb.plugIn("9904", %q); %s })(mockUSB)`, c.release, c.trouble)
		v.click("#flash")
		v.waitFor(`$("#not-flashed").open && text("#flash-advice").includes(%q) && !mockUSB.board.opened`, c.advice)
		v.run(`((usb) => { %s })(mockUSB)`, c.remedy)
		v.wantFlash(v.sendToBoard("#flash-again"), hex, model.V2)
	}

	// A page that was closed halfway has left a reply unread, and the stream open.
	v.click("#disconnect")
	v.run(`(mockUSB.plugIn("9904", "next"), mockUSB.board.stream.open(1), mockUSB.board.replies.push([0x8c, 0], [0x80, 4, 57, 57, 48, 52]))`)
	v.wantFlash(v.sendToBoard("#flash"), hex, model.V2)

	for boardID, want := range map[string]string{"9900": "Add it under Settings", "1234": "no micro:bit"} {
		v.run(`mockUSB.plugIn(%q, "0257")`, boardID)
		v.click("#flash")
		v.waitForToast(want)
		v.waitFor(`!mockUSB.board.opened && mockUSB.board.segments().length === 0`)
	}

	v.run(`Object.defineProperty(navigator, "usb", {value: undefined})`)
	if offered := v.downloadBy("bug.hex", "#flash", "#flash-download"); !bytes.Equal(offered, hex) {
		t.Error("the download is another hex")
	}
	v.waitFor(`text("#flash-advice").includes("Chrome and Edge") && $("#flash-again").hidden`)
}
