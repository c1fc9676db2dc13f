package page_test

import (
	"strings"
	"testing"
)

const smiles = `from microbit import *
while True:
    if button_a.was_pressed():
        display.show(Image.HAPPY)
    if button_b.was_pressed():
        display.show(Image.SAD)
    sleep(20)
`

func (v visitor) waitForVerdicts(want string) {
	v.Helper()
	v.waitFor(`$("#job").hidden && !$("#task.stale") && [...$("#task-checks").children].map((row) => row.className).join(" ") === %q`, want)
}

func TestAPupilChecksMendsAndHandsIn(t *testing.T) {
	t.Parallel()
	onBothHosts(t, func(t *testing.T, start host) {
		link := start(t, v1Firmware(t)) + "?assignment=faces"
		v := visit(t, link)
		v.waitForText("#task-brief", "Make a badge")
		v.rewrite(strings.Replace(smiles, "SAD", "DUCK", 1))
		v.click("#check-work")
		v.waitForVerdicts("pass fail pass fail spare")
		v.waitForText("#task-checks", `After pressing B, the check wanted the picture "Sad face" within 2 seconds, but it saw the picture "Duck".`)
		v.waitForText("#task-score", "2 of 4 points.")
		v.click(".fail .watch")
		v.waitForText("#badge", "Paused")
		v.waitForFrame("^09900:99900:09999:09990:00000$")

		v.rewrite(smiles)
		v.waitForText("#task-score", "Your code has changed")
		v.run(`($("#check-work").click(), $("#cancel-job").click())`)
		v.waitFor(`$("#job").hidden && $("#task.stale")`)
		v.click("#check-work")
		v.waitForVerdicts("pass pass pass pass spare")

		v.click("#show-hand-in")
		v.write("3")
		v.press("Tab")
		v.write("a/b")
		v.press("Enter")
		v.waitForText("#hand-in-objection", "leave out the '/'")
		v.run(`$("#last-name").select()`)
		v.write("Núñez")
		v.press("Enter")
		if got := v.downloadBy("P3_Núñez_Faces.py", "#hand-in-files .chip"); string(got) != smiles {
			t.Errorf("handed in %q", got)
		}

		v.reload()
		v.waitForText("#task-title", "Mood badge")
		again := v.alsoVisit(link)
		again.waitFor(`$("#source").value === %q && text("#title") === "Faces"`, smiles)
	})
}

func TestATeacherWritesTestsAndGivesOut(t *testing.T) {
	t.Parallel()
	onBothHosts(t, func(t *testing.T, start host) {
		v := visit(t, start(t, v1Firmware(t))+"?assignment=new")
		v.waitFor(`$("#naming").open`)
		v.write("Moods")
		v.press("Enter")
		v.waitFor(`text("#title") === "Moods (teacher)" && $("#task .no-checks").checkVisibility()`)
		v.waitFor(`$("#source").value.includes("from microbit import")`) // the model comes first
		v.rewrite(smiles)

		v.click("#play-check")
		v.waitFor(`document.activeElement === $("#stage") && text("#editor-status") === "" && text("#time") > "0:00.3" && text("#time") < "0:09"`)
		v.press("a")
		v.waitForFrame("^00000:09090:00000:90009:09990$")
		v.waitFor(`$("#timeline").value > %d`, evaluate[int](v, `$("#timeline").valueAsNumber`)+300) // the clock lags the picture, by less than a person does
		v.click("#expect-this")
		v.click("#keep-played")
		v.waitForText("#task-checks", "After pressing A, it shows the happy face")
		v.click("#test-checks")
		v.waitForText("#faults", "display.show(Image.SAD)")

		v.click("#draft-checks")
		v.waitForText("#task-checks", "Button B shows the sad face")
		text := evaluate[string](v, `$("#source").value`)
		v.rewrite(strings.Replace(text, "hand_in", "hand_inn", 1))
		v.click("#give-out")
		v.waitForToast("Mend line 3 first")
		v.waitForText("#findings", `assignment.toml line 3: unknown key "hand_inn"`)
		v.rewrite(text)
		v.reload()
		if got := v.downloadBy("Moods.toml", "#give-out", "#download-assignment"); string(got) != text {
			t.Errorf("downloaded %q, want %q", got, text)
		}

		pupil := visit(t, evaluate[string](v, `$("#pupils-link").value`))
		pupil.waitForText("#task-checks", "Button B shows the sad face")
		pupil.waitFor(`text("#source-tabs") === "main.py" && !$("#source").value.includes("HAPPY")`)
	})
}

func TestAssignmentsByFileAndFromTheList(t *testing.T) {
	t.Parallel()
	const file = "version = 1\r\nname = 'Smile'\r\nbrief = '<b>Smile</b>'\r\n[[check]]\r\nid = 'a'\r\nscript = 'wait 1s; press a; expect image happy'\r\n"
	v := visit(t, server(t, v1Firmware(t)))
	v.waitFor(`$("#task").hidden && !$("#show-assignments").checkVisibility()`)
	v.drop("Smile.toml", []byte(file))
	v.waitForText("#task-brief", "<b>Smile</b>")
	v.drop("mine.py", []byte(smiles))
	v.waitForText("#title", "mine.py")
	v.click("#check-work")
	v.waitForVerdicts("pass")
	v.click("#task-menu")
	v.click("#leave-task")
	v.waitFor(`$("#task").hidden`)

	v.drop("Smile.toml", []byte(strings.Replace(file, "press", "pres", 1)))
	v.waitForText("#findings", "assignment.toml line 6")

	v.click("#new")
	v.waitFor(`$("#task").hidden`)
	v.click("#show-assignments")
	v.click(`[data-assignment="Pager"]`)
	v.waitFor(`text("#task-title") === "Radio pager" && !$("#boards-bar").hidden`)
	v.click("#check-work")
	v.waitForVerdicts("fail fail fail fail fail")
	v.click("#task-menu")
	v.click("#give-task")
	v.waitFor(`$("#pupils-link").value.endsWith("/?assignment=Pager") && $("#to-desk").href.endsWith("/desk.html?assignment=Pager")`)
	v.press("Escape")
	v.click("#task-menu")
	v.click(`[data-assignment="Bug"]`)
	v.waitForText("#task-title", "Catch the Bug")
	v.rewrite("from microbit import *\nbug = 1\ndisplay.show(bgu)\n")
	v.click("#check-work")
	v.click(".fail .watch")
	v.waitFor(`text("#badge") === "Paused" && text("#problems").includes("bgu")`)
}
