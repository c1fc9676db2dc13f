package page_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"bitcade/internal/emulator/model"
	"bitcade/internal/frontend/web"
	"bitcade/internal/frontend/web/page"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/internal/support/userfile"
)

func (v visitor) waitForMark(line, text string) {
	v.Helper()
	v.waitFor(`text("#gutter .wrong") === %q && text("#painted .wrong").includes(%q)`, line, text)
}

func TestADroppedHexRunsAndItsHTMLStaysText(t *testing.T) {
	t.Parallel()
	const markup = `<img src=x onerror=alert(1)>`
	source := "from microbit import *\nprint('" + markup + "')\ndisplay.scroll('<b>', 60)\nraise ValueError('" + markup + "')\n"
	onBothHosts(t, func(t *testing.T, start host) {
		hex := hextest.With(t, hextest.Load(t, testenv.MicroPython101(t)).Images,
			userfile.File{Name: "main.py", Data: []byte(source)}, userfile.File{Name: "<b>.py", Data: []byte("pass")})
		v := visit(t, start(t, nil))
		v.drop(markup+".hex", []byte("not a hex"))
		v.waitForToast(markup + ".hex")
		v.waitForText("#title", "Asteroids")

		v.drop(markup+".hex", hex)
		for selector, want := range map[string]string{
			"#title": markup, "#files": markup, "#serial": markup, "#painted": markup, "#problems": markup,
			"#source-tabs": "<b>.py", "#runtime": "MicroPython 1.0.1 on a V1",
		} {
			v.waitForText(selector, want)
		}
		v.waitFor(`$("#caption").title.includes("<b>") && !$("img[src=x], #caption b, #source-tabs b")`)

		v.reload()
		v.waitForText("#serial", markup)
	})
}

func TestAPythonErrorIsMarkedAndMended(t *testing.T) {
	t.Parallel()
	onBothHosts(t, func(t *testing.T, start host) {
		v := visit(t, start(t, v1Firmware(t)))
		v.drop("mine.py", []byte("\ufefffrom microbit import *\r\n\r\ndisplay.show(Image.HART)\r\n"))
		v.waitForMark("3", "HART")
		v.waitForText("#problems", "AttributeError")

		v.click("#problems .what")
		v.write(" # here")
		v.waitFor(`$("#source").value.includes("HART) # here") && !$(".wrong")`)

		v.rewrite("from microbit import *\nif True:")
		v.press("Enter") // which indents
		v.write("display.show(Image.HEART)")
		v.press("Ctrl+Enter")
		const heart = `^09090:99999:99999:09990:00900$`
		v.waitForFrame(heart)
		v.waitFor(`!$(".wrong") && !text("#problems")`)

		v.click("#line")
		v.write("6 * 7")
		v.press("Enter")
		v.waitForText("#serial", ">>> 6 * 7\n42")

		const mended = "from microbit import *\nif True:\n    display.show(Image.HEART)"
		if python := v.download("py", "mine.py"); string(python) != mended {
			t.Errorf("downloaded %q", python)
		}
		if p, err := program.FromFile("mine.hex", v.download("hex", "mine.hex")); err != nil {
			t.Error(err)
		} else if python, _ := p.Python(); string(python) != mended {
			t.Errorf("the hex holds %q", python)
		}

		v.reload()
		v.waitForFrame(heart)
		v.click("#revert")
		v.waitForMark("3", "HART")
		v.click("#revert")
		v.waitForFrame(heart)
	})
}

func TestFirmwareGivenInThePageIsKept(t *testing.T) {
	t.Parallel()
	onBothHosts(t, func(t *testing.T, start host) {
		path := testenv.MicroPython101(t)
		v := visit(t, start(t, nil))
		v.click("#new")
		v.waitForText("#problems", "This needs MicroPython")
		v.upload("#firmware-input", "notes.hex", []byte("hello"))
		v.waitForToast("notes.hex: ")
		hex, err := os.ReadFile(path)
		v.check(err)
		v.drop("saved-from-the-editor.hex", hex)
		v.waitForFrame(`^09090:99999`)
		v.reload()
		v.waitForFrame(`^09090:99999`)
	})
}

func TestAGoGameIsEditedAndTranslated(t *testing.T) {
	t.Parallel()
	onBothHosts(t, func(t *testing.T, start host) {
		v := visit(t, start(t, v1Firmware(t))+"?game=bug")
		v.click("#source-tabs button:last-child")
		v.waitForText("#painted", "from microbit import")
		v.click("#source-tabs button")

		source := evaluate[string](v, `$("#source").value`)
		v.rewrite(strings.Replace(source, "b.Sleep(10)", "go b.Sleep(10)", 1))
		v.click("#run")
		v.waitFor(`text("#painted .wrong").includes("go b.Sleep") && text("#problems .hint")`)

		v.rewrite(strings.Replace(source, "playerY, 3)", "playerY, 6)", 1))
		v.click("#run")
		v.waitForFrame(`^.{14}6`)
		v.waitForText("#runtime", "on a V1")

		v.drop("count.go", []byte(`package count
import "bitcade/microbit"
func Play(b *microbit.Board) {
	b.Save("runs", b.Load("runs")+1)
	b.Display.SetPixel(0, 0, b.Load("runs"))
}`))
		v.waitFor(`Object.keys(localStorage).some((key) => key.startsWith("bitcade:save:project:"))`)
		v.reload()
		v.waitForFrame(`^20000`)
	})
}

func TestSensorsReachAV2(t *testing.T) {
	t.Parallel()
	hex, err := os.ReadFile(testenv.MakeCode(t, `basic.forever(function () {
    serial.writeLine([input.temperature(), input.lightLevel() > 150, input.soundLevel() > 100,
        input.acceleration(Dimension.X) > 200, input.logoIsPressed()].join(" "))
})`))
	if err != nil {
		t.Fatal(err)
	}
	onBothHosts(t, func(t *testing.T, start host) {
		v := visit(t, start(t, nil))
		v.drop("sensors.hex", hex)
		v.waitForText("#serial", "false false false false")
		v.click("#show-sensors")
		v.choose("[name=temperature]", "35")
		v.choose("[name=light]", "255")
		v.choose("[name=sound]", "200")
		v.press("l", "l")
		v.key("keyDown", "t")
		v.waitForText("#serial", "35 true true true true")

		v.choose("#board-choice", "v1")
		v.waitFor(`text("#runtime").endsWith("V1") && $("#logo").disabled`)
	})
}

func TestAServedFileReloadsAndALostConnectionRecovers(t *testing.T) {
	t.Parallel()
	browser(t)
	path := visitor{TB: t}.save("main.py", []byte("print('first')"))
	p, err := program.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	options := web.Options{Programs: []*program.Program{p}, Firmware: v1Firmware(t)}
	address, stop := serve(t, "127.0.0.1:0", options)
	v := visit(t, "http://"+address)
	v.waitForText("#serial", "first")

	v.rewrite("print('typed')")
	v.check(os.WriteFile(path, []byte("print('saved')"), 0o644))
	v.waitForText("#serial", "saved")
	v.waitForText("#revert", "Bring back my edits")
	v.click("#revert")
	v.waitForText("#serial", "typed")

	v.run(`$(%q).click()`, formerClicker) // it is not on offer yet
	v.earn(0, 3)
	v.waitForSaved("row0", 3)
	stop()
	v.waitForText("#connection", "connection is lost")
	serve(t, address, options)
	v.waitFor(`!text("#connection") && frame.startsWith("30000")`)
	v.earn(3, 4)
}

func TestAComplaintIsSeenOverADialogAndGoesWithTheNextProgram(t *testing.T) {
	t.Parallel()
	const toastsNeverExpire = `const wait = setTimeout; window.setTimeout = (f, ms) => ms < 3000 && wait(f, ms)`
	v := visit(t, server(t, nil), beforeLoad(toastsNeverExpire))
	v.click("#show-settings")
	v.upload("#firmware-input", "notes.hex", []byte("hello"))
	v.waitForText("#settings #toasts", "notes.hex")
	v.click("#settings [data-close]")
	v.waitFor(`$("#toasts .trouble").checkVisibility()`)
	v.click(`[data-program="game:bug"]`)
	v.waitFor(`!text("#toasts")`)
}

// slowFirmware is a download that lasts until the channel is closed, and then fails.
type slowFirmware chan struct{}

func (ended slowFirmware) MicroPython(board model.Board) (*hexfile.MicroPython, error) {
	<-ended
	return firmware.Set{}.MicroPython(board)
}

func TestAWaitForFirmwareIsShown(t *testing.T) {
	t.Parallel()
	download := make(slowFirmware)
	address, _ := serve(t, "127.0.0.1:0", web.Options{Firmware: download})
	v := visit(t, "http://"+address)
	v.waitFor(`!text("#badge")`)
	v.click("#new")
	v.waitForText("#badge", "Switching on")
	close(download)
	v.waitForText("#badge", "Error")
}

func TestASiteOpenedAsAFileSaysWhyItDoesNotStart(t *testing.T) {
	t.Parallel()
	v, dir := visit(t, server(t, nil)), t.TempDir()
	v.waitFor(`!$("#unstarted")`)
	v.check(os.CopyFS(dir, page.Files))
	ctx, closeTab := chromedp.NewContext(v.ctx) // a tab whose complaints are expected
	defer closeTab()
	v = visitor{t, ctx}
	v.do(chromedp.Navigate("file://" + filepath.ToSlash(dir) + "/index.html"))
	v.waitFor(`$("#unstarted").checkVisibility({opacityProperty: true})`)
}

func TestTheSiteIsUnderFiveAndAHalfMegabytes(t *testing.T) {
	t.Parallel()
	if size := builtSite(t, nil).CompressedSize(); size > 5.5e6 {
		t.Errorf("it is %d bytes", size)
	}
}
