package page_test

import "testing"

func TestAnEditThatWasNeverRunDoesNotRun(t *testing.T) {
	v := visit(t, server(t, v1Firmware(t))+"?game=clicker")
	v.earn(0, 2)
	v.waitForSaved("row0", 2)
	v.click("#editor")
	v.write("aab")
	v.reload()
	v.earn(2, 3)
	v.waitFor(`$("#source").value.includes("aab") && $("#edited").hidden`)

	v.click("#run")
	v.waitFor(`$("#edited").checkVisibility()`)
	v.reload()
	v.waitFor(`$("#edited").checkVisibility()`)
	v.click("#revert")
	v.waitForPoints(3)
	v.waitFor(`$("#edited").hidden`)
}
