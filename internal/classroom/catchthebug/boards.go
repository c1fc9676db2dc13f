package catchthebug

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/sim"
)

var errNeedsV2 = errors.New("the program needs a V2")

// judgeOnEitherBoard tries a V1 first, since that is several times faster to emulate.
func judgeOnEitherBoard(ctx context.Context, p *program.Program, options program.Options) Report {
	options.Board = model.V1
	v1 := newExam(ctx, p, options)
	v1.mayChangeBoard = true
	if v1.sit(); v1.started() && !v1.mayNeedV2() {
		return v1.report()
	}
	options.Board = model.V2
	v2 := newExam(ctx, p, options).sit()
	var missing *firmware.MissingError
	switch {
	case errors.Is(v1.interrupted, errNeedsV2) && errors.As(v2.interrupted, &missing):
		return v1.wantOfV2(missing)
	case v2.started() && (v1.losesCursor() || !v2.stopsLike(v1)):
		return v2.report()
	case !v1.started() && !errors.As(v1.interrupted, &missing): // it is not for a V1, so the V2's reason is the one to give
		return v2.report()
	}
	return v1.report()
}

var (
	v2Name = regexp.MustCompile(`(NameError: name|ImportError:.*|AttributeError:.*attribute) '?(` + strings.Join([]string{
		"speaker", "microphone", "pin_logo", "pin_speaker", "Sound", "SoundEvent", "SoundEffect", "set_volume", "run_every", "scale",
		"audio", "log", "power", "get_strength", "set_range", "set_touch_mode", "SCISSORS", "ws2812_write",
		"urandom", "usys", "uarray", "errno", "uerrno", "property", "complex", "memoryview", "delattr", "encode",
	}, "|") + `)\b`)
	outOfRoom = regexp.MustCompile(`MemoryError|out of memory|maximum recursion`)
	v2Syntax  = regexp.MustCompile(`:=|\d_\d|^\s*[\w.]+\s*:\s*\w+\s*=`)

	newerPython = regexp.MustCompile(`SyntaxError|ImportError|AttributeError|NotImplementedError|keyword arg|expecting a pin`)
)

// needsV2 reports whether an error on a V1 comes of something that only a V2 has.
func needsV2(p *program.Program, crash *sim.Event) bool {
	if strings.Contains(crash.Text, "SyntaxError") {
		return v2Syntax.MatchString(lineOf(p, crash))
	}
	return v2Name.MatchString(crash.Text) || outOfRoom.MatchString(crash.Text)
}

// lineOf returns the line of source that an error names, or "".
func lineOf(p *program.Program, crash *sim.Event) string {
	files, _ := p.Source() // a hex without source has no files
	for _, f := range files {
		if lines := strings.Split(string(f.Data), "\n"); f.Name == crash.File && 0 < crash.Line && crash.Line <= len(lines) {
			return lines[crash.Line-1]
		}
	}
	return ""
}

// mayNeedV2 is also true of a cursor that a V1 does not show, and of the errors that a V2's newer Python might not raise.
func (e *exam) mayNeedV2() bool {
	return errors.Is(e.interrupted, errNeedsV2) || e.losesCursor() || slices.ContainsFunc(e.crashes, func(h history) bool {
		return newerPython.MatchString(h.crash.Text)
	})
}

// stopsLike reports whether two boards met their first errors on the same line, so that the board is not to blame.
func (e *exam) stopsLike(other *exam) bool {
	return len(e.crashes) > 0 && len(other.crashes) > 0 && !errors.Is(other.interrupted, errNeedsV2) &&
		e.crashes[0].crash.Line == other.crashes[0].crash.Line
}

// wantOfV2 is the report on a program that needs firmware that is not at hand.
func (e *exam) wantOfV2(missing *firmware.MissingError) Report {
	h := &e.crashes[len(e.crashes)-1]
	r := Report{Board: e.target.Board, Runtime: e.target.Runtime, Demo: h.demo(h.now, 0)}
	for _, c := range Criteria {
		f := unknown(nil, "The program needs a micro:bit V2, and %s.", missing.Brief())
		switch c.Name {
		case "runs":
			f = unknown(whole(h), "A V1 stops with %s, so the program needs a V2, and %s.", described(h.crash), missing.Brief())
		case "variables":
			f = variables(e.program)
		}
		r.Results = append(r.Results, f.result(c))
	}
	return r
}
