package grade

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"bitcade/internal/classroom/intake"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/plaintext"
)

// Command gives the shell command that plays a script on the graded file.
func (m Mark) Command(script string) string {
	name, _ := runnable(m)
	if strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	steps := strings.ReplaceAll(strings.TrimSpace(script), "\n", "; ")
	board := strings.ToLower(m.Board.String())
	programs := shellWord(name)
	if m.Assignment.Partner != nil {
		programs += " " + shellWord(m.Assignment.Partner.Name)
	}
	return plaintext.Printable(fmt.Sprintf("bitcade run %s --board %s --do %s", programs, board, shellWord(steps)))
}

// Preparation says what to do before the command will work, if anything.
func (m Mark) Preparation() string {
	_, sentence := runnable(m)
	if m.Assignment.Partner != nil {
		sentence = strings.TrimSpace(sentence + " The assignment's " + m.Assignment.Partner.Name + " must be in your current folder.")
	}
	return sentence
}

// runnable names the graded program for `bitcade run`, which opens no zip,
// goes by the extension, and takes modules only from a folder with a main.py.
func runnable(m Mark) (name, preparation string) {
	f, extension := m.Graded, ".py"
	if f.Kind == intake.Hex {
		extension = ".hex"
	}
	hasModules := f.Kind == intake.Python && len(m.Modules) > 0
	switch {
	case hasModules && !f.InZip() && f.Name() == hexfile.MainPy:
		return path.Dir(f.Path), ""
	case hasModules:
		return "game", fmt.Sprintf("First copy %s into a folder called game, as main.py, with the files that it imports.", f.Path)
	case !strings.EqualFold(path.Ext(f.Path), extension):
		return "game" + extension, fmt.Sprintf("First copy %s to your current folder, as game%s.", f.Path, extension)
	case f.InZip():
		return f.Name(), fmt.Sprintf("First copy %s to your current folder.", f.Path)
	}
	return f.Path, ""
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./-]+$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
