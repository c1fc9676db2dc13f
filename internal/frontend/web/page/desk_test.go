package page_test

import (
	"archive/zip"
	"bytes"
	"encoding/csv"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"

	"bitcade/internal/classroom/lessons"
	"bitcade/internal/classroom/marks"
	"bitcade/internal/frontend/web"
	"bitcade/internal/program"
	"bitcade/internal/support/testenv"
)

const badge = `version = 1
name = "Badge"
hand_in = ["py", "png"]

[[check]]
id = "happy"
says = "A shows the happy face"
points = 2
script = "wait 200ms; press a; expect image happy within 200ms"

[[check]]
id = "demo"
says = "Shown on a real board"
by_eye = true
`

const (
	rightBadge = "from microbit import *\nwhile True:\n    if button_a.was_pressed():\n        display.show(Image.HAPPY)\n    sleep(50)\n"
	className  = "7B"
)

var (
	sadBadge    = strings.Replace(rightBadge, "HAPPY", "SAD", 1)
	brokenBadge = strings.Replace(rightBadge, "display", "dispaly", 1)

	// Each is NAME=TEXT. One that starts with + came two days after the others.
	messyClass = []string{
		"P3_Li_Badge.py=" + rightBadge, "P3_Li_Badge.png=", "__MACOSX/._P3_Li_Badge.py=junk",
		"p3 núñez badge.PY=" + sadBadge, "+P3_Núñez_Badge_v2.py=" + rightBadge + "# mended\n",
		"P3_Martinez_Badge.py=" + brokenBadge, "P3_Martines_Badge.png=",
		"Bob King/essay.docx=", "Bob King/IMG_1.png=",
		"main.py=" + sadBadge + "# no name\n", "<img src>.pdf=",
	}
)

const classRoster = "Last Name;First Name;Period\r\nLi;Ann;3\r\nNúñez;Eva;3\r\nMartinez;Jo;3\r\nKing;Bob;3\r\nWu;Cy;3\r\nAbsent;Al;3\r\n"

func zipOfClass(t testing.TB, files ...string) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, file := range files {
		date := time.Date(2025, 12, 1, 10, 0, 0, 0, time.UTC)
		name, text, _ := strings.Cut(strings.TrimPrefix(file, "+"), "=")
		if file[0] == '+' {
			date = date.AddDate(0, 0, 2)
		}
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: date})
		if err == nil {
			_, err = entry.Write([]byte(text))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

// bring drops files and folders on the desk.
func (v visitor) bring(paths ...string) {
	v.Helper()
	v.waitFor(`$(".lesson")`)
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "drop"} {
		dragged := &input.DragData{Items: []*input.DragDataItem{}, Files: paths, DragOperationsMask: 1}
		call(v, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 600, Y: 300, Data: dragged})
	}
}

const register = `[...document.querySelectorAll(".register a:not(.whole)")].map((a) => [...a.children].map((part) => part.textContent).join(" ")).join(", ")`

func (v visitor) waitForRegister(want string) {
	v.Helper()
	var got string
	defer func() {
		if v.Failed() {
			v.Logf("the register has: %s", got)
		}
	}()
	v.eventually(want, func() bool {
		got, _ = try[string](v, `$("#progress").hidden ? `+register+` : "playing"`)
		return got == want
	})
}

func (v visitor) goToPupil(name string) {
	v.Helper()
	v.run(`[...document.querySelectorAll(".register a")].find((a) => a.firstChild.textContent === %q).click()`, name)
	v.waitForText(".pupil h2", name)
}

// gradebook returns some of its columns, a row to a line.
func (v visitor) gradebook(name string, columns ...string) (lines string) {
	v.Helper()
	rows, err := csv.NewReader(bytes.NewReader(v.downloadBy(name+" gradebook.csv", "#gradebook"))).ReadAll()
	v.check(err)
	for _, row := range rows[1:] {
		var cells []string
		for _, column := range columns {
			cells = append(cells, row[slices.Index(rows[0], column)])
		}
		lines += strings.Join(cells, ",") + "\n"
	}
	return lines
}

func TestDeskFromZipToGradebook(t *testing.T) {
	t.Parallel()
	onBothHosts(t, func(t *testing.T, start host) {
		url := start(t, v1Firmware(t))
		v := visit(t, url)
		v.click("#desk")
		v.waitForText("#privacy", "Nothing leaves this computer")
		v.bring(v.save("Badge.toml", []byte(badge)), v.save(className+".zip", zipOfClass(t, messyClass...)))
		v.waitForRegister("Li 2–3/3, Martinez 0–1/3, Núñez 2–3/3, Bob King 0–3/3, main.py 0–1/3")
		v.waitForText(".commonest", "2 of 5 pupils")
		v.waitFor(`text(".others").includes("<img src>") && !$(".book img")`)
		v.bring(v.save("names.csv", []byte(classRoster)))
		v.waitForRegister("Al Absent none, Bob King 0–3/3, Ann Li 2–3/3, Jo Martinez 0–1/3, Eva Núñez 2–3/3, Cy Wu none, main.py 0–1/3")

		v.goToPupil("Jo Martinez")
		v.click("[name=look-0]")
		v.waitFor(`text(".blamed").includes("dispaly") && text(".replay-caption").includes("NameError")`)
		v.click("[name=fail-1]")
		v.click("[name=comment]")
		v.write("Check the spelling.")
		v.goToPupil("main.py")
		v.choose("[name=owner]", "P3 Cy Wu")
		v.click("[name=join]")
		v.waitForText(".pupil h2", "Cy Wu")
		v.press("p")
		v.waitForRegister("Al Absent none, Bob King 0–3/3, Ann Li 2–3/3, Jo Martinez 0/3, Eva Núñez 2–3/3, Cy Wu 1/3")

		second := v.alsoVisit(evaluate[string](v, `location.href`))
		second.waitForText(".pupil h2", "Cy Wu")
		second.goToPupil("Eva Núñez")
		second.click("[name=version-0]")
		second.waitForText(".score", "0–1/3")
		second.press("p")
		second.goToPupil("Ann Li")
		second.run(`IDBObjectStore.prototype.put = () => {}, Object.defineProperty(IDBTransaction.prototype, "oncomplete", {set() {}}), undefined`)
		second.press("p") // the page goes before the database has this one
		second.do(chromedp.Navigate(url + "desk.html"))
		const settled = "Al Absent none, Bob King 0–3/3, Ann Li 3/3, Jo Martinez 0/3, Eva Núñez 1/3, Cy Wu 1/3"
		v.waitForRegister(settled)
		v.reload()
		v.waitForRegister(settled)

		// The zip is downloaded again a week later, and the teacher has forgotten that the class was begun.
		second.waitForText("#classes", className)
		late := append(slices.Clone(messyClass), "+P3_Martinez_Badge(1).py="+rightBadge, "+P3_Absent_Badge.py="+rightBadge)
		second.bring(second.save(className+" (1).zip", zipOfClass(t, late...)))
		second.click("#same-class [value=add]")
		second.waitForRegister("Al Absent 2–3/3, Bob King 0–3/3, Ann Li 3/3, Jo Martinez 2/3, Eva Núñez 1/3, Cy Wu 1/3")
		second.goToPupil("Jo Martinez")
		second.waitForText(".pupil .notice", "The program has changed since you decided on demo, the comment.")
		want := "Al Absent,,1,open,\nBob King,,3,open,\nAnn Li,3,0,final,\nJo Martinez,2,0,check,Check the spelling.\nEva Núñez,1,0,final,\nCy Wu,1,0,final,\n"
		if got := second.gradebook(className+" Badge", "full_name", "mark", "open", "status", "comment"); got != want {
			t.Errorf("the gradebook has\n%swant\n%s", got, want)
		}

		a, err := lessons.Open("Badge.toml", lessons.Among([]program.File{{Name: "Badge.toml", Data: []byte(badge)}}))
		v.check(err)
		if decisions, err := marks.Parse(a, second.downloadBy(className+" Badge marks.json", "#save-decisions")); len(decisions) != 7 {
			t.Errorf("--marks would read %v, %v", decisions, err)
		}
	})
}

// smallClass begins a class of two, the second of whom has an error on line 4.
func (v visitor) smallClass(more ...string) {
	v.Helper()
	folder := v.TempDir() + "/" + className
	v.check(os.Mkdir(folder, 0o755))
	for name, text := range map[string]string{"Li": rightBadge, "Wu": brokenBadge} {
		v.check(os.WriteFile(fmt.Sprintf("%s/P3_%s_Badge.py", folder, name), []byte(text), 0o644))
	}
	v.bring(append(more, v.save("Badge.toml", []byte(badge)), folder)...)
}

func TestDeskOpensAProgramAsANewProject(t *testing.T) {
	t.Parallel()
	browser(t)
	v := visit(t, server(t, v1Firmware(t))+"desk.html")
	v.smallClass()
	v.waitForRegister("Li 2–3/3, Wu 0–1/3")
	v.goToPupil("Wu")
	v.click("[name=look-0]")
	v.waitFor(`$(".blamed")`)
	v.run(`void (window.open = ((open) => (url) => (window.tab = open(url)))(window.open))`)
	const source = `tab.document.querySelector("#source")`
	v.click("[name=debug]")
	v.waitFor(`tab.document.title.startsWith("P3 Wu, Badge.py") && %s.value.includes("dispaly") && !tab.document.querySelector("#debugger").hidden`, source)
	v.waitFor(`tab.document.querySelector("#whereabouts").textContent === "Error at line 4"`) // which takes the check's press of A

	v.run(`(%s.focus(), tab.document.execCommand("insertText", false, "# mine\n"))`, source)
	v.run(`new Promise((resolve) => (tab.addEventListener("pagehide", () => resolve()), tab.close()))`)
	v.click("[name=play]")
	v.waitFor(`tab.document.title.startsWith("P3 Wu, Badge (2).py") && !%s.value.includes("mine")`, source)

	v.run(`tab.close()`)
	withPartner := "partner = 'echo.py'\n" + badge + "points = 2\n"
	v.bring(v.save("Badge.toml", []byte(withPartner)), v.save("echo.py", []byte("print(1)\n")))
	v.waitForRegister("Li 2–4/4, Wu 0–2/4")
	v.press("o")
	v.waitFor(`tab.history.state?.seats.length === 2`)
}

func TestDeskWithNoStorageAndNoServer(t *testing.T) {
	t.Parallel()
	browser(t)
	address, stop := serve(t, "127.0.0.1:0", web.Options{Firmware: v1Firmware(t)})
	v := visit(t, "http://"+address+"/desk.html", beforeLoad(denyStorage))
	v.waitForText("#unkept", "is not keeping your decisions")
	v.smallClass()
	v.waitForRegister("Li 2–3/3, Wu 0–1/3")
	v.goToPupil("Li")
	stop()
	v.press("p")
	v.waitForText("#notices", "The connection is lost")
	saved := v.downloadBy(className+" Badge marks.json", "[name=save-unkept]")
	serve(t, address, web.Options{Firmware: v1Firmware(t)})
	v.click("[name=retry]")
	v.waitForRegister("Li 3/3, Wu 0–1/3")
	v.click("#show-details")
	v.run(`new MutationObserver(() => (window.waited ||= text(".register").includes("…"))).observe($(".register"), {childList: true})`)
	v.click("#again")
	v.waitFor(`waited`)
	v.waitForRegister("Li 3/3, Wu 0–1/3")

	elsewhere := visit(t, "http://"+address+"/desk.html")
	elsewhere.smallClass(v.save("marks.json", saved), v.save("log.csv", []byte("time,x\n1,2\n")))
	elsewhere.waitForToast(`log.csv: no column is headed "Name"`)
	elsewhere.waitForRegister("Li 3/3, Wu 0–1/3")
}

func TestDeskOfflineAndWithoutFirmware(t *testing.T) {
	t.Parallel()
	browser(t)
	microPython, err := os.ReadFile(testenv.MicroPython101(t))
	host := publish(t, builtSite(t, nil))
	v := visit(t, host.url+"desk.html")
	v.check(err)
	v.waitUntilKept()
	host.Store(nil)
	v.reload()
	v.waitFor(`$(".lesson")`)
	v.bring(v.save("broken.zip", []byte("half a download")))
	v.waitForToast("broken.zip: this is not a zip")
	v.bring(v.save("P3_Li_Faces.py", []byte("1 / 0\n")))
	v.click("[name=likelier]")
	v.waitFor(`document.title.includes("Mood badge")`)
	v.click("[name=add-firmware]")
	v.upload("#chooser", "any.hex", microPython)
	v.waitForRegister("Li 0/4")
}
