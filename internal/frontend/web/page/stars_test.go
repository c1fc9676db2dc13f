package page_test

import "testing"

const formerClicker = `[data-program="game:clicker"]`

func TestTheFirstClickerIsOfferedOnlyToSomeoneWithASave(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil))
	v.waitFor(`$('[data-program="game:clicker-deep"]').checkVisibility() && !$(%q).checkVisibility()`, formerClicker)
	v.run(`localStorage["bitcade:save:game:clicker"] = '{"version":1,"value":{"row0":77}}'`)
	v.reload()
	v.click(formerClicker)
	v.waitForPoints(77)
}

func TestAPowerIsExplainedOnceFoundAndOutlastsAReload(t *testing.T) {
	t.Parallel()
	const save = `localStorage["bitcade:save:game:clicker-deep"] ??= '{"version":1,"value":{"row0":30000,"row4":1}}'`
	v := visit(t, server(t, nil)+"?game=clicker-deep", beforeLoad(save))
	v.waitForText("#rules .found", "Drum")
	v.waitFor(`!text("#rules").includes("Shake")`)
	v.press("b")
	v.waitForText("#rules .found", "Shake")
	v.waitFor(`JSON.parse(localStorage["bitcade:save:game:clicker-deep"]).value.row4 === 2`)
	v.reload()
	v.waitFor(`text("#how-to").startsWith("Shake") && text("#rules").includes("Drum") && !text("#rules").includes("Tilt")`)
	v.click(`[data-program="game:bug"]`)
	v.waitFor(`text("#title") === "Catch the Bug" && !$(".found")`)
}
