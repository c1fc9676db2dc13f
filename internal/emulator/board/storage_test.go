package board_test

import (
	"fmt"
	"strings"
	"testing"

	"bitcade/sim"
)

func (events trace) rows() []string {
	return pick(events, sim.LogEvent, func(e sim.Event) string {
		var cells []string
		for _, cell := range *e.Row {
			cells = append(cells, cell.Name+"="+cell.Value)
		}
		return strings.Join(cells, " ")
	})
}

func TestLogGivesRowsThroughNewColumnsResetsAndDeleting(t *testing.T) {
	b := start(t, python212.program(t, `
import log
log.set_labels("a", timestamp=None)
if button_b.is_pressed():
    log.add(b="after")
    while not button_a.is_pressed(): sleep(20)
    log.delete()
    log.add(c=3)
else:
    log.add(a=-1)
    log.add(a="a")
    log.add(b="é,\n")
    while not button_b.is_pressed(): sleep(20)
    reset()`))
	want(t, "rows", playOn(t, b, "wait 1s").rows(), "a=-1", "a=a", "a= b=é__")
	early := b.Snapshot()
	want(t, "after a reset", playOn(t, b, "hold b; wait 2s").rows(), "a= b=after")
	if got := string(b.Log().CSV()); got != "\uFEFFa,b\r\n-1,\r\na,\r\n,é__\r\n,after\r\n" {
		t.Errorf("the log is %q", got)
	}
	want(t, "after deleting", playOn(t, b, "release b; hold a; wait 2s").rows(), "c=3")
	want(t, "what is left", b.Log().Rows, []string{"3"})
	b.Restore(early)
	want(t, "after restoring", b.Log().Rows, []string{"-1"}, []string{"a"}, []string{"", "é__"})
}

func TestLogKeepsEveryRowAcrossPages(t *testing.T) {
	var rows []string
	for i := range 30 {
		rows = append(rows, fmt.Sprint("n=", strings.Repeat("x", 7*i), i))
	}
	events := play(t, python212.program(t, `
import log
log.set_labels(timestamp=None)
for i in range(30):
    log.add(n="x" * 7 * i + str(i))`), untilItEnds)
	want(t, "rows", events.rows(), rows...)
}
