package main

import (
	"fmt"
	"os"
	"strings"

	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/outfile"
	"bitcade/internal/support/plaintext"
	"bitcade/internal/support/userfile"
)

type extractCommand struct {
	File   string `arg:"" placeholder:"FILE.hex" help:"A hex from MicroPython or MakeCode."`
	Output string `short:"o" placeholder:"DIR" help:"Write all the files into this folder, instead of printing the main one."`
	Force  bool   `help:"Replace files that are already in the folder."`
}

func (c *extractCommand) Run() error {
	data, err := userfile.Read(c.File)
	if err != nil {
		return err
	}
	source, err := hexfile.SourceOf(data)
	switch {
	case err != nil:
		return fmt.Errorf("%s: %w", c.File, err)
	case c.Output != "":
		return c.writeAll(source)
	case source.Main == "":
		return fmt.Errorf("%s has no main file; -o DIR writes the others: %s", c.File, fileNames(source.Files))
	}
	return printMain(source)
}

func printMain(source hexfile.Source) error {
	code := source.Files[0].Data
	if isTerminal(os.Stdout) {
		result("%s", strings.TrimSuffix(plaintext.Decode(code), "\n"))
	} else {
		rawResult(code)
	}
	if err := plaintext.Check(plaintext.Decode(code)); err != nil {
		say(fmt.Sprintf("Note: %s %v.", source.Main, err))
	}
	if others := source.Files[1:]; len(others) > 0 {
		say(fmt.Sprintf("That was %s; -o DIR also writes %s.", source.Main, fileNames(others)))
	}
	return nil
}

func (c *extractCommand) writeAll(source hexfile.Source) error {
	files := userfile.WithSafeNames(source.Files)
	old := outfile.Replaced(c.Output, files)
	if err := checkSpares(c.File, old); err != nil {
		return err
	}
	if len(old) > 0 && !c.Force {
		return fmt.Errorf("%s is already there, so nothing was written; choose another folder, or add --force", old[0])
	}
	paths, err := outfile.WriteAll(c.Output, files)
	for _, path := range paths {
		result("%s", path)
	}
	return err
}

func fileNames(files []userfile.File) string {
	names := make([]string, len(files))
	for i, f := range files {
		names[i] = userfile.SafeName(f.Name)
	}
	return strings.Join(names, ", ")
}
