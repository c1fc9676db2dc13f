package main

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"bitcade/internal/emulator/model"
	"bitcade/internal/frontend/usb"
	"bitcade/internal/program"
)

type flashCommand struct {
	programArg
	Drive []string `placeholder:"DIR" sep:"none" xor:"boards" help:"The board's drive, if there are several or it is not found. May be repeated."`
	All   bool     `xor:"boards" help:"Flash every board that is plugged in."`
	trialFlag
}

func (c *flashCommand) Run() error {
	p, err := program.Open(c.Program)
	if err != nil {
		return err
	}
	drives, passedOver, err := c.drives()
	if err != nil {
		return err
	}
	jobs, refusals := c.prepare(p, drives)
	if len(jobs) == 0 {
		return errors.Join(refusals...)
	}
	warnOfProblems(p, boardOfAll(jobs))
	problems := slices.Concat(passedOver, refusals, flashAll(p.Name, jobs))
	if len(drives)+len(passedOver) > 1 && len(problems) > 0 {
		problems = slices.Insert(problems, 0, errors.New("not every board was flashed"))
	}
	return errors.Join(problems...)
}

func (c *flashCommand) drives() (drives []usb.Drive, passedOver []error, err error) {
	if len(c.Drive) == 0 {
		return usb.ThisComputer.Find(c.All)
	}
	drives, err = usb.ThisComputer.Open(c.Drive...)
	return drives, nil, err
}

type flashJob struct {
	drive usb.Drive
	hex   []byte
}

// boardOfAll gives the version that all the boards have, or zero.
func boardOfAll(jobs []flashJob) model.Board {
	board := jobs[0].drive.Board
	if slices.ContainsFunc(jobs, func(job flashJob) bool { return job.drive.Board != board }) {
		return 0
	}
	return board
}

// prepare builds once for each version of board among the drives.
func (c *flashCommand) prepare(p *program.Program, drives []usb.Drive) (jobs []flashJob, refusals []error) {
	byBoard := map[model.Board][]usb.Drive{}
	for _, d := range drives {
		byBoard[d.Board] = append(byBoard[d.Board], d)
	}
	for _, board := range []model.Board{model.V1, model.V2, 0} {
		if byBoard[board] == nil {
			continue
		}
		hex, err := c.hexFor(p, byBoard[board])
		if err != nil {
			for _, d := range byBoard[board] {
				err = fmt.Errorf("%w\nNot flashed: %v", err, d)
			}
			refusals = append(refusals, err)
			continue
		}
		for _, d := range byBoard[board] {
			jobs = append(jobs, flashJob{d, hex})
		}
	}
	return jobs, refusals
}

func (c *flashCommand) hexFor(p *program.Program, alike []usb.Drive) ([]byte, error) {
	build, err := c.buildHex(p, alike[0].Board)
	if err == nil && p.Kind == program.Hex && !slices.ContainsFunc(alike, func(d usb.Drive) bool { return !d.TakesUniversalHex() }) {
		build, err = p.Hex(program.Options{}) // it suits the board, so send it whole, as its editor made it
	}
	if err != nil {
		return nil, err
	}
	return build.Bytes(), nil
}

// flashAll flashes the boards at the same time, and returns what went wrong.
func flashAll(name string, jobs []flashJob) (problems []error) {
	total, where := 0, fmt.Sprintf("%d boards", len(jobs))
	for _, job := range jobs {
		total += len(job.hex)
	}
	if len(jobs) == 1 {
		where = "the " + jobs[0].drive.String()
	}
	progress := newMeter(fmt.Sprintf("Copying %s to %s.", name, where), total, "Waiting for the board: keep it plugged in while its yellow light blinks.")
	verdicts := make([]error, len(jobs))
	var flashes sync.WaitGroup
	for i, job := range jobs {
		flashes.Go(func() { verdicts[i] = usb.ThisComputer.Flash(job.drive, job.hex, progress) })
	}
	flashes.Wait()
	progress.erase()
	for i, err := range verdicts {
		switch drive := jobs[i].drive; {
		case err == nil:
			result("Flashed %s to the %v.", name, drive)
		case errors.Is(err, usb.ErrUnconfirmed):
			result("Copied %s to the %v, but %v.", name, drive, err)
		default:
			problems = append(problems, failure{fmt.Errorf("%v: %w", drive, err)})
		}
	}
	return problems
}
