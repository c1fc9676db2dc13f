package main

import (
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/grade"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/classroom/lessons"
	"bitcade/internal/classroom/pack"
	"bitcade/internal/classroom/report"
	"bitcade/internal/emulator/model"
	"bitcade/internal/frontend/audio"
	"bitcade/internal/frontend/video"
	"bitcade/internal/frontend/video/videofile"
	"bitcade/internal/program"
	"bitcade/internal/support/outfile"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

type packCommand struct {
	File   string      `arg:"" help:"Your own program, a .py file."`
	Period string      `required:"" placeholder:"3" help:"Your class period."`
	Name   string      `required:"" placeholder:"LASTNAME" help:"Your last name, in quotes if it has spaces."`
	Output string      `short:"o" default:"." placeholder:"DIR" help:"Write the files into this folder."`
	Force  bool        `help:"Replace files that are already there."`
	Board  model.Board `placeholder:"v1|v2" help:"Play on this board, and make the hex for it alone. Without it the hex is universal."`

	Assignment string `placeholder:"FILE.toml|NAME" help:"The assignment that you were set. Without it: Catch the Bug."`
}

func (c *packCommand) options() program.Options {
	return program.Options{Board: c.Board, Firmware: firmwareSource()}
}

func (c *packCommand) Run() error {
	a, err := lessons.Open(c.Assignment, userfile.Read)
	if err != nil {
		return err
	}
	base, err := pack.BaseName(a, c.Period, c.Name)
	if err != nil {
		return err
	}
	handIn, err := pack.Prepare(a, c.File, base, c.options())
	if err != nil {
		return err
	}
	var noVideo error
	if a.AsksFor("mp4") {
		noVideo = videofile.CheckFFmpeg()
	}
	withVideo := a.AsksFor("mp4") && noVideo == nil
	old, videoPath := outfile.Replaced(c.Output, handIn.Files), filepath.Join(c.Output, base+".mp4")
	if withVideo && exists(videoPath) {
		old = append(old, videoPath)
	}
	if err := checkSpares(c.File, old); err != nil {
		return err
	}
	if len(old) > 0 && !c.Force {
		return fmt.Errorf("nothing was written, because this would replace:\n  %s\nAdd --force to do that, or -o to choose another folder", strings.Join(old, "\n  "))
	}
	mark, err := c.check(a)
	if err != nil {
		return err
	}
	warnOfProblems(handIn.Program, c.Board)
	var batch outfile.Batch
	defer batch.Discard()
	written, err := batch.AddAll(c.Output, handIn.Files)
	if err != nil {
		return err
	}
	if err := outfile.Check(append(written, videoPath)...); err != nil { // now that their folder is there
		return err
	}
	var failedVideo error // which must not cost the pupil the other files
	if withVideo {
		if failedVideo = c.film(&batch, videoPath, handIn.Program, mark); failedVideo == nil {
			written = append(written, videoPath)
		}
	}
	if err := batch.Commit(); err != nil {
		return err
	}
	result("\nWrote:\n  %s", strings.Join(written, "\n  "))
	if failedVideo != nil {
		return failedVideo
	}
	c.advise(handIn, videoPath, mark, noVideo)
	return nil
}

// check shows what the teacher's grade will.
func (c *packCommand) check(a *assignment.Assignment) (grade.Mark, error) {
	class, err := intake.Open(a, c.File)
	if err != nil {
		return grade.Mark{}, err
	}
	defer class.Close()
	if err := grade.CheckFirmware(class.Submissions, c.options()); err != nil {
		return grade.Mark{}, err
	}
	say("Playing " + c.File + ".")
	mark := grade.One(context.Background(), class.Submissions[0], c.options())
	mark.Student, mark.Period = "", intake.NoPeriod // headed by its file, not by a guess at whose that is
	report.Verdicts(colouredResults(), mark)
	return mark, flushResults()
}

func (c *packCommand) film(batch *outfile.Batch, path string, p *program.Program, mark grade.Mark) error {
	say("\nMaking the video.")
	file, err := videofile.Create(batch, path, pack.Mark)
	if err != nil {
		return err
	}
	record := func(m sim.Machine) pack.Recorder {
		audio.Listen(m, file.Sound)
		return video.Record(m, file)
	}
	return pack.Film(record, mark.Assignment, p, mark.Report, c.options())
}

func (c *packCommand) advise(handIn *pack.HandIn, videoPath string, mark grade.Mark, noVideo error) {
	if handIn.Build != nil && handIn.Build.Note != "" {
		say("\n" + handIn.Build.Note)
	}
	if noVideo != nil {
		say(fmt.Sprintf("\n%s was not written: %v", videoPath, noVideo))
	}
	if mark.Count(assignment.Fail, false) > 0 {
		result("\nSomething is marked ✗ above. Fix it, then run this again with --force.")
	}
	if reminder := mark.Assignment.Reminder; reminder != "" {
		result("\n%s", reminder)
	}
}
