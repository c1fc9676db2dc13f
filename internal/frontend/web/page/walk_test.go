package page_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

var (
	walkSeed  = flag.Uint64("walk.seed", 1, "of the random walk")
	walkTexts = flag.Int("walk.texts", 20, "that the random walk writes")
)

// A walk does what pupils do, in two tabs, without waiting for the one to hear of the other.
type walk struct {
	*rand.Rand
	tabs  [2]visitor
	texts int
	ran   []string
}

func (w *walk) newText() string {
	w.texts++
	return fmt.Sprintf("text_%d = 1", w.texts)
}

// switching does something that puts a program on the board, and waits until it is there.
func (v visitor) switching(action func()) {
	v.Helper()
	v.run(`import("./js/link.js").then(({on}) => { window.switched = false; on("opened", () => (window.switched = true)) })`)
	action()
	v.waitFor(`window.switched`)
}

func (w *walk) edit(v visitor) string {
	v.turnToFile(1)
	text := w.newText()
	v.rewrite(text)
	return text
}

func (w *walk) run(v visitor) {
	v.turnToFile(1)
	text := w.newText()
	// In one task, so that no word from the other tab comes between the two.
	v.switching(func() {
		v.run(`($("#source").focus(), $("#source").select(), document.execCommand("insertText", false, %q), $("#run").click())`, text)
	})
	w.ran = append(w.ran, text)
}

func (w *walk) open(v visitor) {
	text := w.newText()
	v.openFiles("main.py", text)
	w.ran = append(w.ran, text)
}

// ifOffered chooses an item of the Project menu, if the present project has it.
func (v visitor) ifOffered(item string, then func()) {
	v.Helper()
	v.click("#show-project-menu")
	if !evaluate[bool](v, `$(%q).checkVisibility()`, item) {
		v.press("Escape")
		return
	}
	v.switching(func() { v.click(item); then() })
}

func (w *walk) actions() []func(visitor) {
	return []func(visitor){
		w.run, w.run, w.run, w.open,
		func(v visitor) { w.edit(v) },
		func(v visitor) { w.edit(v); v.press("Ctrl+z", "Ctrl+z") },
		func(v visitor) { v.reload() },
		func(v visitor) { v.switching(func() { v.click("#new") }) },
		func(v visitor) { v.switching(func() { v.click(`[data-program="game:bug"]`) }) },
		func(v visitor) { v.run(`$("#revert").hidden || $("#revert").click(), undefined`) },
		func(v visitor) { v.ifOffered("#delete-project", func() {}) },
		func(v visitor) { v.ifOffered("#copy-project", func() { v.giveName(w.newText()) }) },
		func(v visitor) { // to the other tab's project
			v.run(`(window.stale = true, location.replace(%q))`, w.tabs[w.IntN(2)].address())
			v.waitForProgram()
		},
	}
}

func TestEveryTextThatWasRunCanBeFoundAfterARandomWalk(t *testing.T) {
	t.Parallel()
	v := visit(t, server(t, nil))
	w := &walk{Rand: rand.New(rand.NewPCG(*walkSeed, 0))}
	w.open(v)
	w.tabs = [2]visitor{v, v.alsoVisit(v.address())}
	for actions := w.actions(); w.texts < *walkTexts; {
		actions[w.IntN(len(actions))](w.tabs[w.IntN(2)])
	}

	v.reload()
	v.click("#show-projects")
	v.waitFor(`$("#projects").open`)
	for _, id := range evaluate[[]string](v, `[...$("#deleted").children].map((row) => row.dataset.project)`) {
		v.run(`$('#deleted [data-project="%s"] button').click()`, id)
		v.waitFor(`$('#kept [data-project="%s"]')`, id)
	}
	ids := evaluate[[]string](v, `[...$("#kept").children].map((row) => row.dataset.project)`)
	v.closeDialog()
	v.switching(func() { v.click(`[data-program="game:bug"]`) })
	found := v.history()
	for _, id := range ids {
		v.closeDialog()
		v.click("#show-projects")
		v.switching(func() { v.click(fmt.Sprintf(`[data-project=%q] button`, id)) })
		found = append(found, v.history()...)
	}
	for _, text := range w.ran {
		if !slices.ContainsFunc(found, func(version string) bool { return strings.HasPrefix(version, text) }) {
			t.Errorf("%q was run, and is in no history", text)
		}
	}
}
