package page_test

import (
	"testing"

	"bitcade/internal/frontend/web"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/support/testenv"
)

func (v visitor) waitForSaved(name string, value int) {
	v.Helper()
	v.waitFor(`JSON.parse(localStorage["bitcade:save:game:clicker"]).value.%s === %d`, name, value)
}

func TestSavesSurviveTwoTabsAndDamage(t *testing.T) {
	t.Parallel()
	url := server(t, nil) + "?game=clicker"
	v := visit(t, url)
	other := v.alsoVisit(url)
	v.earn(0, 5)
	other.waitForSaved("row0", 5)
	other.earn(0, 2)
	other.click(`[data-program="game:bug"]`)
	other.waitForText("#title", "Catch the Bug")
	v.reload()
	v.earn(5, 10)
	v.press("b") // spending is progress too
	v.waitForSaved("row1", 1)
	v.waitFor(`JSON.parse(localStorage["bitcade:save:game:clicker"]).value.row0 !== 10`)

	open := func(stored string) {
		t.Helper()
		v.click(`[data-program="game:bug"]`)
		v.waitForText("#title", "Catch the Bug")
		v.run(`localStorage["bitcade:save:game:clicker"] = %q`, stored)
		v.click(`[data-program="game:clicker"]`)
		v.earn(0, 1)
	}
	for _, damaged := range []string{`{"version":1,"val`, `{"version":1,"value":{"row0":"many"}}`, `[]`} {
		open(damaged)
		v.waitForSaved("row0", 1)
		v.waitFor(`localStorage["bitcade:damaged:save:game:clicker"] === %q`, damaged)
	}
	const newer = `{"version":2,"value":"of the future"}`
	open(newer)
	v.waitForToast("a newer bitcade")
	v.waitFor(`localStorage["bitcade:save:game:clicker"] === %q`, newer)
}

func TestAStartOverIsNotMixedWithAnotherTabsGame(t *testing.T) {
	t.Parallel()
	const save = `JSON.parse(localStorage["bitcade:save:game:clicker"]).value`
	url := server(t, nil) + "?game=clicker"
	v := visit(t, url, beforeLoad(`localStorage["bitcade:save:game:clicker"] ??= '{"version":1,"value":{"row0":500,"row1":3}}'`))
	other := v.alsoVisit(url)
	other.waitFor(save + `.row0 > 500`)
	v.run(`["a", "b"].forEach((key) => document.body.dispatchEvent(new KeyboardEvent("keydown", {key, code: "Key" + key.toUpperCase(), bubbles: true})))`)
	v.waitForPoints(0)
	v.waitForSaved("row1", 0)
	other.waitFor(`$("#timeline").value >= %d`, evaluate[int](other, `$("#timeline").valueAsNumber`)+3000)
	v.reload()
	v.earn(0, 1)
	v.waitFor(save + `.row0 === 1 && ` + save + `.row1 === 0`)
}

func TestTheClickerOnABoardOutlastsAReload(t *testing.T) {
	t.Parallel()
	testenv.MicroPython101(t)
	address, _ := serve(t, "127.0.0.1:0", web.Options{Firmware: firmware.NewStore()})
	v := visit(t, "http://"+address+"/?game=clicker&board=v1", beforeLoad(`localStorage["bitcade:save:game:clicker"] ??= '{"version":1,"value":{"row0":4}}'`))
	v.earn(4, 6)
	v.waitForSaved("row0", 6)
	v.reload()
	v.earn(6, 7)
}

func TestAServedGameUsesItsOwnSaveWhichCanBeForgotten(t *testing.T) {
	t.Parallel()
	game, err := program.Open("clicker")
	if err != nil {
		t.Fatal(err)
	}
	address, _ := serve(t, "127.0.0.1:0", web.Options{Programs: []*program.Program{game}})
	v := visit(t, "http://"+address, beforeLoad(`window.confirm = () => true`))
	v.earn(0, 3)
	v.waitForSaved("row0", 3)
	v.click("#show-settings")
	v.click("#forget-save")
	v.waitForPoints(0)
	v.reload()
	v.earn(0, 1)
}

func TestEditsToAnOlderVersionOfAGameDoNotHideItsSave(t *testing.T) {
	t.Parallel()
	const kept = `localStorage["bitcade:save:game:clicker"] = '{"version":1,"value":{"row0":7}}';
		localStorage["bitcade:edits:game:clicker"] = '{"version":1,"value":{"revision":"older","texts":{"rules.go":"// mine"}}}'`
	v := visit(t, server(t, nil)+"?game=clicker", beforeLoad(kept))
	v.earn(7, 8)
	v.waitForSaved("row0", 8)
	v.waitForText("#revert", "Bring back my edits")
}

const denyStorage = `for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, {get() { throw new DOMException("denied") }})`

func TestTheGamesPlayWithStorageSwitchedOff(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil)+"?game=clicker", beforeLoad(denyStorage))
	v.earn(0, 2)
	v.waitForToast("will not outlast this page")

	v = visit(t, server(t, nil)+"?game=clicker&embed", beforeLoad(denyStorage))
	v.earn(0, 2)
	v.waitForToast("Scores will not outlast this page: the browser is set to keep nothing for it.")
}
