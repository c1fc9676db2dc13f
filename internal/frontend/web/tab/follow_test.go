package tab

import (
	"testing"
	"time"

	"bitcade/internal/play"
)

func following(t *testing.T, source string, f follow) *page {
	p := newPage(t, Options{Firmware: debianFirmware(t)})
	request := oneFile("main.py", source)
	request["follow"] = f
	p.send("open", request)
	return p
}

func TestALongSearchIsOwnedUpToAndCanBeGivenUp(t *testing.T) {
	p := following(t, "from microbit import *\nwhile True:\n    sleep(10)", follow{})
	p.wait(5 * time.Second)
	p.send("pause", nil)
	before := p.clock()
	p.send("follow", fields{"follow": follow{Breakpoints: []play.Place{{File: "main.py", Line: 1}}}})

	p.cost = 50 * time.Millisecond
	p.send("move", fields{"move": move{To: "breakpoint"}})
	if p.clock().Searching {
		t.Error("a search is announced before it has taken long")
	}
	if p.wait(time.Second); !p.clock().Searching {
		t.Fatal("a long search is not announced")
	}
	if p.send("pause", nil); p.clock() != before {
		t.Errorf("giving up leaves %+v, and it began at %+v", p.clock(), before)
	}
}

func TestNothingComesBeforeTheFirstLine(t *testing.T) {
	p := following(t, "x = 1\ny = 2", follow{AtFirstLine: true})
	p.send("move", fields{"move": move{To: "back"}})
	if s := latest[stack](p, "stack"); s.Scopes[0].Line != 1 || p.clock().Rewound || latest[string](p, "note") != play.NotFound.Remark() {
		t.Errorf("it is at %+v, with %+v", s.Scopes, p.clock())
	}
}
