// Package project makes a program of the files that someone brings to the page, and a zip of a program.
package project

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"bitcade/internal/micropython/syntax"
	"bitcade/internal/program"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/plaintext"
)

// AssignmentFile is in a teacher's project, beside the model solution. It is no part of the program.
const AssignmentFile = "assignment.toml"

// AssignmentIn finds that file among those that [Open] has taken.
func AssignmentIn(files []program.File) []program.File {
	if len(files) == 1 && hasEnding(".zip")(files[0]) {
		files, _, _ = unzip(files[0].Data) // Open has reported any error
	}
	return slices.DeleteFunc(slices.Clone(files), func(f program.File) bool { return f.Name != AssignmentFile })
}

// Open takes one program's files, or a zip of them, and also names those that are no part of it.
func Open(files []program.File) (p *program.Program, leftOut []string, err error) {
	name := ""
	if len(files) == 1 && hasEnding(".zip")(files[0]) {
		name = strings.TrimSuffix(files[0].Name, path.Ext(files[0].Name))
		if files, leftOut, err = unzip(files[0].Data); err != nil {
			return nil, nil, fmt.Errorf("%s.zip: %w", name, err)
		}
	} else if len(files) == 1 {
		p, err = program.FromFile(files[0].Name, files[0].Data)
		return p, nil, err
	}
	main, err := mainFile(files)
	if err != nil {
		return nil, nil, err
	}
	if name == "" {
		name = files[main].Name
	}
	if p, err = withMain(name, files, main); err != nil {
		return nil, nil, err
	}
	p.Name = name
	taken, _ := p.Source() // a hex may have none
	for i, f := range files {
		isTaken := p.Kind != program.Hex && slices.ContainsFunc(taken, isNamed(f.Name))
		if i != main && !isTaken && !isLitter(f.Name) {
			leftOut = append(leftOut, f.Name)
		}
	}
	return p, leftOut, nil
}

func withMain(name string, files []program.File, main int) (*program.Program, error) {
	if hasEnding(".hex")(files[main]) {
		return program.FromFile(files[main].Name, files[main].Data)
	}
	if hasEnding(".py")(files[main]) {
		files = slices.Clone(files)
		files[main].Name = hexfile.MainPy
	}
	return program.FromFiles(name, files)
}

// mainFile finds main.py, a Go file, the Python file that no other imports, or a lone hex.
func mainFile(files []program.File) (int, error) {
	for _, isMain := range []func(program.File) bool{isNamed(hexfile.MainPy), hasEnding(".go")} {
		if i := slices.IndexFunc(files, isMain); i >= 0 {
			return i, nil
		}
	}
	isTop := func(f program.File) bool { return hasEnding(".py")(f) && !slices.ContainsFunc(files, importerOf(f)) }
	for _, isMain := range []func(program.File) bool{isTop, hasEnding(".py"), hasEnding(".hex")} {
		first := slices.IndexFunc(files, isMain)
		if first < 0 {
			continue
		}
		if second := slices.IndexFunc(files[first+1:], isMain); second >= 0 {
			return 0, severalMains(files[first], files[first+1+second])
		}
		return first, nil
	}
	return 0, errors.New("none of these files is a program, whose name ends in .py, .hex or .go")
}

func severalMains(one, other program.File) error {
	advice := "open them one at a time"
	if hasEnding(".py")(one) {
		advice += ", or name the one that starts main.py"
	}
	return fmt.Errorf("%s and %s could each be the program; %s", one.Name, other.Name, advice)
}

func importerOf(module program.File) func(program.File) bool {
	name := strings.TrimSuffix(module.Name, path.Ext(module.Name))
	return func(f program.File) bool {
		return f.Name != module.Name && hasEnding(".py")(f) && slices.Contains(syntax.Imports(plaintext.Decode(f.Data)), name)
	}
}

func isNamed(name string) func(program.File) bool {
	return func(f program.File) bool { return strings.EqualFold(f.Name, name) }
}

func hasEnding(ending string) func(program.File) bool {
	return func(f program.File) bool { return strings.EqualFold(path.Ext(f.Name), ending) && !isLitter(f.Name) }
}

// isLitter covers what macOS, Python and editors keep beside the user's files.
func isLitter(name string) bool {
	return strings.HasPrefix(name, ".") || name == "__MACOSX" || name == "__pycache__"
}
