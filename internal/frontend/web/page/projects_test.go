package page_test

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"bitcade/internal/frontend/web"
	"bitcade/internal/program"
)

const alwaysConfirm = `window.confirm = () => true`

func (v visitor) inProjectMenu(item string) {
	v.Helper()
	v.click("#show-project-menu")
	v.click(item)
}

func (v visitor) giveName(name string) {
	v.Helper()
	v.waitFor(`document.activeElement.id === "name"`)
	v.run(`$("#name").select()`)
	v.write(name)
	v.press("Enter")
}

// inList presses one of the buttons beside a project's name in My projects.
func (v visitor) inList(name, action string) {
	v.Helper()
	if !evaluate[bool](v, `$("#projects").open`) {
		v.click("#show-projects")
	}
	row := fmt.Sprintf(`[...document.querySelectorAll("#projects li")].find((li) => li.querySelector("b").textContent === %q)`, name)
	v.waitFor(`$("#projects").open && ($("#bin").open = true) && %s?.querySelector("[data-action=%s]")`, row, action)
	v.click(fmt.Sprintf(`[data-project=%q] [data-action=%s]`, evaluate[string](v, `%s.dataset.project`, row), action))
}

func (v visitor) closeDialog() {
	v.Helper()
	v.click("dialog[open] [data-close]")
}

func (v visitor) projectNames() []string {
	v.Helper()
	v.click("#show-projects")
	v.waitFor(`$("#projects").open`)
	defer v.closeDialog()
	return evaluate[[]string](v, `[...document.querySelectorAll("#kept b")].map((b) => b.textContent)`)
}

// history looks through the present project's versions, newest first, and leaves the dialog open.
func (v visitor) history() []string {
	v.Helper()
	v.inProjectMenu("#show-history")
	v.waitFor(`$("#history").open`)
	return evaluate[[]string](v, `[...$("#versions").options].map((option) => {
		option.selected = true;
		$("#versions").dispatchEvent(new Event("change"));
		return [...document.querySelectorAll("#version .painted div")].map((line) => line.textContent).join("\n");
	})`)
}

func (v visitor) restore(text string) {
	v.Helper()
	versions := v.history()
	index := slices.Index(versions, text)
	if index < 0 {
		v.Fatalf("%q is not in the history: %q", text, versions)
	}
	v.run(`($("#versions").selectedIndex = %d, $("#versions").dispatchEvent(new Event("change")))`, index)
	v.click("#restore")
}

func (v visitor) runText(text string) {
	v.Helper()
	v.rewrite(text)
	v.press("Ctrl+Enter")
	v.waitFor(`!text("#editor-status")`)
}

func (v visitor) address() string { v.Helper(); return evaluate[string](v, `location.href`) }

func wantEqual(t testing.TB, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFilesOfOneNameAreSeparateProjects(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil))
	v.openFiles("main.py", "first")
	v.rewrite("first, edited")
	other := v.alsoVisit(v.address())
	other.openFiles("main.py", "second")
	other.rewrite("second, edited")
	v.reload()
	v.waitForSource("first, edited")

	for range 2 { // what nothing was done to is not added again
		v.openFiles("main.py", "first")
		v.inList("main (2).py", "open")
		v.waitForSource("second, edited")
	}
	wantEqual(t, v.projectNames(), "main (3).py", "main (2).py", "main.py")
}

func TestAProjectIsRenamedCopiedDeletedAndBroughtBack(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil), beforeLoad(alwaysConfirm))
	v.openFiles("a.py", "one")
	v.inProjectMenu("#rename-project")
	v.giveName("<b>Dice</b>")
	v.waitFor(`text("#title") === "<b>Dice</b>" && text("#files") === "<b>Dice</b>"`)
	v.inProjectMenu("#copy-project")
	v.giveName("<B>dice</B>")
	v.waitForText("#name-objection", "Another project")
	v.giveName("Copy")
	v.waitForText("#title", "Copy")
	v.rewrite("two")

	v.inProjectMenu("#delete-project")
	v.waitForText("#title", "Asteroids")
	v.reload()
	wantEqual(t, v.projectNames(), "<b>Dice</b>")
	v.inList("Copy", "bringBack")
	v.inList("Copy", "open")
	v.waitForSource("two")

	v.inList("<b>Dice</b>", "discard")
	v.inList("<b>Dice</b>", "destroy")
	v.waitFor(`$("#bin").hidden`)
	v.closeDialog()
	v.reload()
	wantEqual(t, v.projectNames(), "Copy")
	wantEqual(t, v.history(), "two", "one")
}

func TestACopyOfAGameLeavesTheGameAlone(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t))+"?game=bug")
	v.inProjectMenu("#copy-project")
	v.waitFor(`$("#name").value === "My Catch the Bug"`)
	v.press("Enter")
	v.waitFor(`text("#title") === "My Catch the Bug" && text("#runtime").includes("V1")`)
	v.runText(strings.Replace(evaluate[string](v, `$("#source").value`), "playerY, 3)", "playerY, 6)", 1))
	v.waitForFrame(`^.{14}6`)
	v.click(`[data-program="game:bug"]`)
	v.waitFor(`text("#runtime") === "Running as Go" && $("#edited").hidden && $("#revert").hidden`)
}

func TestModulesAreAddedRenamedAndRemovedAndTravelInAZip(t *testing.T) {
	t.Parallel()
	onBothHosts(t, func(t *testing.T, start host) {
		v := visit(t, start(t, v1Firmware(t)))
		v.openFiles("game.py", "import old, sums\nprint(sums.answer)", "old.py", "pass")
		v.inProjectMenu("#add-module")
		for name, objection := range map[string]string{"random": "already has a use", "2 b": "letters", "OLD.py": "already a", "a.txt": "must end"} {
			v.giveName(name)
			v.waitForText("#name-objection", objection)
		}
		v.giveName("maths")
		v.waitFor(`document.activeElement.id === "source" && text("#source-tabs [aria-pressed=true]") === "maths.py"`)
		v.write("answer = 42")
		v.inProjectMenu("#rename-module")
		v.giveName("sums")
		v.waitForText("#source-tabs", "sums.py")
		v.click("#run")
		v.waitForText("#serial", "42")

		v.turnToFile(2)
		v.inProjectMenu("#remove-module")
		v.click("#run")
		v.waitForText("#problems", "ImportError")
		v.rewrite("import sums\nprint(sums.answer + 1)")
		packed := v.download("py", "game.zip")
		archive, err := zip.NewReader(bytes.NewReader(packed), int64(len(packed)))
		v.check(err)
		names, err := fs.Glob(archive, "*")
		v.check(err)
		wantEqual(t, names, "main.py", "sums.py")
		v.drop("Homework.zip", packed)
		v.waitFor(`text("#title") === "Homework" && text("#serial").includes("43")`)
	})
}

func TestHistoryHasWhatWasRunUndoneAndTypedOver(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil))
	v.openFiles("a.py", "opened")
	v.runText("ran")
	v.rewrite("typed, and never run")
	v.rewrite("")
	v.typeIn("undone")
	v.click("#revert")
	v.waitForSource("opened")
	v.click("#editor")
	v.typeIn(" ")
	v.reload()
	wantEqual(t, v.history(), "opened ", "opened", "undone", "typed, and never run", "ran", "opened")
	v.closeDialog()
	v.restore("undone")
	v.waitFor(`$("#source").value === "undone" && !text("#editor-status")`)
	v.click("#editor")
	v.press("Ctrl+z")
	v.waitForSource("opened ")
}

func serveFile(t *testing.T, address, text string) (path, actual string, stop func()) {
	path = visitor{TB: t}.save("main.py", []byte(text))
	p, err := program.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	actual, stop = serve(t, address, web.Options{Programs: []*program.Program{p}})
	return path, actual, stop
}

func TestEditsOutlastAChangeOnDiskAndAnotherFolderOfTheSameName(t *testing.T) {
	t.Parallel()
	browser(t)
	path, address, stop := serveFile(t, "127.0.0.1:0", "first")
	v := visit(t, "http://"+address)
	v.rewrite("typed")
	v.check(os.WriteFile(path, []byte("saved"), 0o644))
	v.waitForSource("saved")
	v.waitForToast("set aside")
	v.rewrite("typed again")
	v.restore("typed")
	v.waitForSource("typed")

	stop()
	v.waitForText("#connection", "connection is lost")
	v.rewrite("typed with no server")
	if got := v.download("py", "main.py"); string(got) != "typed with no server" {
		t.Errorf("downloaded %q", got)
	}
	serveFile(t, address, "another")
	v.waitForSource("another")
	wantEqual(t, v.history(), "another")
	v.closeDialog()
	v.inList("main.py", "open")
	v.waitForSource("typed with no server")
	v.reload()
	v.waitForSource("typed with no server")
}

func TestTwoTabsShowOneTextAndAClosedTabLosesNoKey(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil))
	v.openFiles("a.py", "# ")
	other := v.alsoVisit(v.address())
	other.click("#editor")
	other.typeIn("theirs")
	v.waitForSource("# theirs")
	v.click("#editor")
	v.typeIn(", mine")
	other.waitForSource("# theirs, mine")

	// The page goes in the very task in which the last key is typed.
	other.run(`(window.stale = true, $("#source").select(), document.execCommand("insertText", false, "last"), location.replace("about:blank"))`)
	v.waitForSource("last")

	closing := v.alsoVisit(v.address())
	closing.rewrite("closed at once")
	call(closing, cdppage.Close, cdp.Empty{})
	v.reload()
	v.waitForSource("closed at once")
}

func TestAWriteThatAClosedPageNeverMadeIsMadeByTheNext(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil))
	v.openFiles("a.py", "opened")
	v.reload()
	v.run(`IDBObjectStore.prototype.put = IDBTransaction.prototype.commit = function () {}, Object.defineProperty(IDBTransaction.prototype, "oncomplete", {set() {}}), undefined`)
	v.rewrite("typed")
	v.reload()
	v.waitForSource("typed")
	v.waitFor(`!Object.keys(localStorage).some((key) => key.includes("handed-over"))`)
	v.reload()
	v.waitForSource("typed")
}

func TestAProjectErasedInAnotherTabReturnsWhenItIsTypedIn(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil))
	v.openFiles("a.py", "opened")
	other := v.alsoVisit(v.address())
	other.run(alwaysConfirm)
	other.inList("a.py", "discard")
	other.inList("a.py", "destroy")
	other.waitFor(`$("#bin").hidden`)
	v.rewrite("typed")
	v.reload()
	v.waitForSource("typed")
}

func (v visitor) limitStorage(bytes *float64) {
	v.Helper()
	address, err := url.Parse(v.address())
	v.check(err)
	v.do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, storage.OverrideQuotaForOrigin, storage.OverrideQuotaForOriginParams{Origin: "http://" + address.Host, QuotaSize: bytes})
		return err
	}))
}

const warnsOnLeaving = `!dispatchEvent(new Event("beforeunload", {cancelable: true}))`

func TestFullStorageIsSaidAtOnceAndCatchesUpWhenThereIsRoom(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil))
	v.limitStorage(new(1.0))
	v.openFiles("a.py", "opened")
	v.runText("ran")
	v.rewrite("typed")
	v.waitFor(`text("#unkept").includes("no room") && ` + warnsOnLeaving)
	if got := v.downloadBy("a.py", "#unkept button"); string(got) != "typed" {
		t.Errorf("downloaded %q", got)
	}

	v.limitStorage(nil)
	v.click("#editor")
	v.typeIn("!")
	v.waitFor(`!text("#unkept") && !(%s)`, warnsOnLeaving)
	v.reload()
	wantEqual(t, v.history(), "typed!", "ran", "opened")
}

func TestProjectsWorkWithStorageSwitchedOff(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil), beforeLoad(denyStorage))
	v.waitFor(`!text("#unkept")`) // a player has no work to lose
	v.openFiles("a.py", "one")
	v.rewrite("one, edited")
	v.openFiles("b.py", "two")
	v.waitForText("#unkept", "not keeping your work. Download it before you close the page.Download a.pyDownload b.py")
	v.inList("a.py", "open")
	v.waitForSource("one, edited")
}

func TestNewTakesTheKeysAndOffersExamples(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, v1Firmware(t)))
	v.click("#new")
	v.waitForFrame(`^09090:99999`)
	v.click(`#examples [title^="Shake the board"]`)
	v.waitFor(`text("#title") === "Dice" && document.activeElement.id === "source"`)
	v.waitFor(`$('#examples [title^="For two boards"]').offsetParent === null`)
	v.click(`#examples [title^="Examples with pins"]`)
	v.click(`#examples [title^="For two boards, with a ball"]`)
	v.waitFor(`text("#title") === "Radio tennis"`)
	v.waitForBoards("Radio tennis*, Radio tennis")
	v.click(`#examples [title^="Shake the board"]`)
	v.waitFor(`text("#title") === "Dice" && $("#field").hidden`)
	v.click("#new")
	v.waitFor(`text("#title") === "My program" && document.activeElement.id === "source"`)
	v.typeIn("ab")
	v.waitFor(`$("#source").value.endsWith("\nab") && $("#examples").hidden && text("#editor-status").includes("not run")`)
	v.click("#new")
	v.waitForText("#title", "My program (2)")
	wantEqual(t, v.projectNames(), "My program")
}

func TestAReadOnlySourceSaysWhy(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil)+"?game=bug")
	v.click("#source-tabs button:last-child")
	v.waitFor(`$("#source").readOnly && text("#editor-status").includes("made from the Go")`)
	v.upload("#file-input", "long.py", bytes.Repeat([]byte("#"), 200_001))
	v.waitFor(`$("#source").readOnly && text("#editor-status").includes("too long")`)
}

func TestADamagedVersionCostsOnlyItself(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil))
	v.openFiles("a.py", "opened")
	v.runText("ran earlier")
	v.runText("ran last")
	v.run(`new Promise((done) => (indexedDB.open("bitcade-projects").onsuccess = ({target}) => {
		const versions = target.result.transaction("versions", "readwrite").objectStore("versions");
		versions.getAll().onsuccess = ({target}) => versions.put({...target.result.find((v) => v.files[0].text === "ran last"), files: 7});
		versions.transaction.oncomplete = () => done();
	}))`)
	v.reload()
	v.waitForSource("ran earlier")
	wantEqual(t, v.history(), "ran earlier", "opened")
}
