package report

import (
	"fmt"
	"path"
	"regexp"
	"strings"

	"bitcade/internal/grade"
	"bitcade/internal/grade/intake"
)

var scriptComment = regexp.MustCompile(`(?m)^\s*#.*$|\s+#[^"\n]*$`)

// command gives the shell command that plays a script on the graded file.
func command(m grade.Mark, script string) string {
	var steps []string
	for line := range strings.Lines(scriptComment.ReplaceAllString(script, "")) {
		if line = strings.TrimSpace(line); line != "" {
			steps = append(steps, line)
		}
	}
	return oneLine(fmt.Sprintf("%s --do %s", runCommand(m), shellWord(strings.Join(steps, "; "))))
}

// runCommand names a file in a zip as it will be once unzipped, and a .txt as it will be once renamed.
func runCommand(m grade.Mark) string {
	name := m.Graded.Name()
	if m.Graded.OnDisk() != "" {
		name = m.Graded.Path
	}
	if m.Graded.Kind != intake.Python && !strings.EqualFold(path.Ext(name), ".hex") {
		name = strings.TrimSuffix(name, path.Ext(name))
		if ending := map[intake.Kind]string{intake.Text: ".py", intake.Hex: ".hex"}[m.Graded.Kind]; !strings.EqualFold(path.Ext(name), ending) {
			name += ending
		}
	}
	if strings.HasPrefix(name, "-") {
		name = "./" + name
	}
	return fmt.Sprintf("bitcade run %s --board %s", shellWord(name), strings.ToLower(m.Board.String()))
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./-]+$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
