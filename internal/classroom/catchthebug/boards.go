package catchthebug

import (
	"context"
	"errors"
	"slices"

	"bitcade/internal/classroom/assignment"
	emulated "bitcade/internal/emulator/board"
	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/advice"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/sim"
)

var errNeedsV2 = errors.New("the program needs a V2")

// judgeOnEitherBoard tries a V1 first, since that is several times faster to emulate.
func judgeOnEitherBoard(ctx context.Context, p *program.Program, options program.Options) assignment.Report {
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

// needsV2 reports whether an error on a V1 comes of something that only a V2 has, or has room for.
func needsV2(p *program.Program, crash *sim.Event) bool {
	if crash.Exception == nil {
		return emulated.IsOutOfMemory(crash.Value)
	}
	files, _ := p.Source() // a hex without source has no files
	return advice.NeedsV2(*crash.Exception, files)
}

// mayNeedV2 is also true of a cursor that a V1 does not show, and of the errors that a V2's newer Python might not raise.
func (e *exam) mayNeedV2() bool {
	return errors.Is(e.interrupted, errNeedsV2) || e.losesCursor() || slices.ContainsFunc(e.crashes, func(h history) bool {
		return h.crash.Exception != nil && advice.MayNeedV2(*h.crash.Exception)
	})
}

// stopsLike reports whether two boards met their first errors on the same line, so that the board is not to blame.
func (e *exam) stopsLike(other *exam) bool {
	return len(e.crashes) > 0 && len(other.crashes) > 0 && !errors.Is(other.interrupted, errNeedsV2) &&
		e.crashes[0].crash.Line == other.crashes[0].crash.Line
}

// wantOfV2 is the report on a program that needs firmware that is not at hand.
func (e *exam) wantOfV2(missing *firmware.MissingError) assignment.Report {
	h := &e.crashes[len(e.crashes)-1]
	r := assignment.Report{Board: e.target.Board, Runtime: e.target.Runtime, Demo: h.demo(h.now, 0)}
	for _, c := range rubric {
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
