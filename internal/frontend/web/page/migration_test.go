package page_test

import (
	"encoding/base64"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"bitcade/internal/frontend/web"
	"bitcade/internal/program"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/internal/support/userfile"
)

// storeAsTheFirstReleaseDid fills the browser with what the page of e4708b8 stored while it served
// a main.py, and with some more of its records. Like a tab of that release, it leaves its database open.
func (v visitor) storeAsTheFirstReleaseDid(more string) {
	v.Helper()
	stored, err := os.ReadFile("testdata/storage-v1.json")
	v.check(err)
	v.run(`new Promise((done) => {
		const stored = %s, request = indexedDB.open("bitcade", 1);
		Object.assign(localStorage, stored.localStorage);
		request.onupgradeneeded = () => ["programs", "firmware"].forEach((shelf) => request.result.createObjectStore(shelf, {keyPath: "key"}));
		request.onsuccess = () => {
			const transaction = (window.database = request.result).transaction("programs", "readwrite");
			for (const item of [...stored.programs, %s]) transaction.objectStore("programs").put(item);
			transaction.oncomplete = () => done();
		};
	})`, stored, more)
}

func formerRecord(name string, data []byte) string {
	return fmt.Sprintf(`{key: %[1]q, time: 1, files: [{name: %[1]q, data: %[2]q}]},`, name, base64.StdEncoding.EncodeToString(data))
}

// visitAsTheFirstRelease gives a tab at the page's address that runs nothing of this release.
func visitAsTheFirstRelease(t *testing.T, url string) visitor {
	ctx, closeTab := chromedp.NewContext(browser(t), chromedp.WithNewBrowserContext())
	t.Cleanup(closeTab)
	v := visitor{t, ctx}
	v.do(chromedp.Navigate(url + "icon.svg"))
	return v
}

func (v visitor) wantMigrated(more ...string) {
	v.Helper()
	want := append(more, "Jürgen.py", "count.go", "main.py", "my-program.py", "plain.py", "undone.py")
	wantEqual(v, slices.Sorted(slices.Values(v.projectNames())), slices.Sorted(slices.Values(want))...)
}

func TestWhatTheFirstReleaseStoredOpensWhole(t *testing.T) {
	t.Parallel()
	browser(t)
	served, err := program.Open(visitor{TB: t}.save("main.py", []byte("print('on disk')\n")))
	if err != nil {
		t.Fatal(err)
	}
	address, _ := serve(t, "127.0.0.1:0", web.Options{Programs: []*program.Program{served}, Firmware: v1Firmware(t)})
	url := "http://" + address + "/"
	hex := hextest.With(t, hextest.Load(t, testenv.MicroPython101(t)).Images, userfile.File{Name: "main.py", Data: []byte("print('in a hex')")})
	old := visitAsTheFirstRelease(t, url)
	old.storeAsTheFirstReleaseDid(formerRecord("a.hex", hex) + formerRecord("ansi.py", []byte("print('from Windows')\r\n# caf\xe9")))

	v := old.alsoVisit(url + "?file=main.py") // a bookmark
	v.waitForText("#serial", "edited module\nlevel one")
	v.waitFor(`document.documentElement.dataset.theme === "dark"`)
	v.wantMigrated("a.hex", "ansi.py")
	for name, printed := range map[string]string{
		"Jürgen.py": "und blau", "my-program.py": "homework", "plain.py": "never edited", "a.hex": "in a hex", "ansi.py": "from Windows",
	} {
		v.inList(name, "open")
		v.waitForText("#serial", printed)
	}
	v.inList("undone.py", "open")
	v.waitForText("#serial", "the original")
	v.click("#revert")
	v.waitForText("#serial", "set aside")
	v.inList("count.go", "open")
	v.waitForFrame(`^20000`)
	v.click(`[data-program^="served:"]`)
	v.waitForText("#serial", "typed over the served file")

	v.click(`[data-program="game:clicker"]`)
	v.waitForPoints(4)
	v.click(`[data-program="game:bug"]`)
	v.waitForText("#title", "Catch the Bug")
	if versions := v.history(); !strings.Contains(versions[0], "SetPixel(4, 4, 7)") {
		t.Errorf("the game's history: %q", versions)
	}
}

func TestMigrationMayBeCutShortAndFollowsATabOfTheFirstRelease(t *testing.T) {
	t.Parallel()
	url := server(t, nil)
	old := visitAsTheFirstRelease(t, url)
	old.storeAsTheFirstReleaseDid("")

	// Each of these pages gets three writes further, and is gone in the middle of the fourth.
	const failing = `let left = 3; const commit = IDBTransaction.prototype.commit;
		IDBTransaction.prototype.commit = function () { if (left-- > 0) commit.call(this); else { this.abort(); location.replace("icon.svg") } }`
	ctx, closeTab := chromedp.NewContext(old.ctx)
	defer closeTab()
	cut := visitor{t, ctx}
	cut.do(beforeLoad(failing))
	for range 3 {
		cut.run(`(window.stale = true, location.replace(%q))`, url)
		cut.waitFor(`!window.stale && location.pathname === "/icon.svg"`)
	}

	v := old.alsoVisit(url + "?file=my-program.py")
	v.wantMigrated("Edits of main.py") // those of the file that is no longer served
	v.waitForSource("print('homework')\n")
	v.rewrite("typed in the new page")
	old.run(`localStorage["bitcade:edits:file:my-program.py"] = localStorage["bitcade:edits:file:my-program.py"].replace("homework", "more")`)
	v.waitForSource("print('more')\n")
	v.reload()
	wantEqual(t, v.history()[:3], "print('more')\n", "typed in the new page", "print('homework')\n")
	old.waitFor(`database.transaction("programs")`) // which throws if it has been closed
	v.closeDialog()

	v.run(alwaysConfirm)
	v.inList("plain.py", "discard")
	v.inList("plain.py", "destroy")
	v.waitFor(`$("#bin").hidden`)
	v.reload()
	if slices.Contains(v.projectNames(), "plain.py") {
		t.Error("what was erased has been brought over again")
	}
}
