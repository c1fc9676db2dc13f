package tab

import (
	"slices"
	"strings"
	"testing"
	"time"

	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
)

func TestTheLogIsShownAsOfThePresentAndDownloadedWhole(t *testing.T) {
	p := newPage(t, Options{Firmware: firmware.Set{hextest.LoadFirmware(t, testenv.MicroPython212(t))}})
	p.send("open", oneFile("main.py", "import log\nlog.set_labels('n', 'note', timestamp=None)\nfor n in range(210):\n    log.add(n=n, note='=1+1')\n"))
	for !p.view().Finished {
		p.wait(time.Second)
	}
	if len(p.replies["data"]) > 0 || !p.view().HasLog {
		t.Errorf("before it was asked for: %d tables, and the view says %v", len(p.replies["data"]), p.view().HasLog)
	}
	p.send("want", fields{"wants": wants{Data: "log"}})
	whole := latest[data](p, "data")
	if whole.Total != 210 || len(whole.Rows) != shownRows || !slices.Equal(whole.Rows[shownRows-1], []string{"209", "=1+1"}) {
		t.Errorf("%d rows of %d, ending in %q", len(whole.Rows), whole.Total, whole.Rows[len(whole.Rows)-1])
	}
	p.send("export", fields{"format": "log"})
	if csv := string(latest[download](p, "download").Data); strings.Count(csv, ",'=1+1\r\n") != 210 {
		t.Errorf("the CSV is %q", csv)
	}
	p.send("seek", fields{"ms": p.tab.play.State().EndedAt.Milliseconds() / 2})
	if half := latest[data](p, "data"); half.Total == 0 || half.Total > 150 {
		t.Errorf("halfway there are %d rows", half.Total)
	}
}

func TestSamplesAreSentOnlyToAPageThatListensToAPlayingBoard(t *testing.T) {
	p := newPage(t, Options{Firmware: debianFirmware(t)})
	p.send("open", oneFile("main.py", "import music\nmusic.pitch(440)\n"))
	heard := func() (samples int) {
		delete(p.replies, "samples")
		for range 20 {
			if p.wait(10 * time.Millisecond); len(p.replies["samples"]) > 0 {
				for _, s := range latest[[]stretch](p, "samples") {
					samples += len(s.Data) / 2
				}
				delete(p.replies, "samples")
			}
		}
		return samples
	}
	for _, step := range []struct {
		request string
		with    fields
		sounds  bool
	}{
		{"resume", nil, false},
		{"want", fields{"wants": wants{Sound: true}}, true},
		{"seek", fields{"ms": 300}, false},
		{"resume", nil, true},
		{"speed", fields{"speed": 2}, false},
		{"speed", fields{"speed": 1}, true},
		{"want", fields{"wants": wants{}}, false},
	} {
		p.send(step.request, step.with)
		const inAFifth = 6400
		if got := heard(); step.sounds && (got < inAFifth*8/10 || got > inAFifth*11/10) || !step.sounds && got > 0 {
			t.Errorf("after %s %v: %d samples in 200 ms", step.request, step.with, got)
		}
	}
}

func TestADialThatIsTakenAwayLetsGoAndABadPinIsRefused(t *testing.T) {
	p := newPage(t, Options{Firmware: debianFirmware(t)})
	p.send("open", oneFile("main.py", "from microbit import *\npin1.read_analog()\n"))
	p.wait(300 * time.Millisecond)
	p.send("turn", fields{"pin": 1, "value": 5000})
	p.send("wire", fields{"wiring": fields{"1": "nothing", "99": "dial"}})
	if script := p.tab.play.Script(); !strings.Contains(script, "pin 1 high\npin 1 free\n") || len(latest[[]wiredPart](p, "wired")) > 0 {
		t.Errorf("parts %s after:\n%s", p.replies["wired"], script)
	}
	p.send("turn", fields{"pin": 17})
	p.send("down", fields{"button": "part-1"})
	p.send("gesture", fields{"text": "up; shake"})
	if refusals := p.replies["refused"]; len(refusals) != 3 {
		t.Errorf("refused: %s", refusals)
	}
}
