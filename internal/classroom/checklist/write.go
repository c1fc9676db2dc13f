package checklist

import (
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"
)

// Heading starts a new file. It is an error if name cannot be an assignment's.
func Heading(name string) (string, error) {
	if !oneWord.MatchString(name) {
		return "", fmt.Errorf("%q cannot name an assignment: it goes into file names, so use one word of letters, digits and -, such as Dice", name)
	}
	return fmt.Sprintf(`version = %d
name = "%s"  # hand-ins are P3_Smith_%[2]s.py and so on
hand_in = ["py", "hex"]
brief = """
Say here what the pupils are to make.
"""
`, Version, name), nil
}

// Text writes a check with a script, to go at the end of a file. Each command gets a line.
func (c Check) Text() string {
	script := "'''\n" + strings.Join(c.Commands, "\n") + "\n'''"
	if strings.Count(script, "'''") > 2 {
		script = literal(strings.Join(c.Commands, "\n"))
	}
	return fmt.Sprintf("\n[[check]]\nid = %s\nsays = %s\nscript = %s\n", literal(c.Name), literal(c.Description), script)
}

func literal(text string) string {
	line, _ := toml.Marshal(map[string]string{"x": text}) // any string can be written
	return strings.TrimSpace(strings.TrimPrefix(string(line), "x = "))
}

// Blank is a check for a teacher to write over.
func (list *Checklist) Blank() Check {
	c := Check{Commands: []string{"wait 1s", "press a", "expect image heart within 2s"}}
	c.Name, c.Description = list.UnusedID("heart"), "Button A shows a heart"
	return c
}

// Starter is a file to start from, with a check of each kind.
func Starter(name string) (string, error) {
	heading, err := Heading(name)
	return heading + `
# A script is played from power-on. Its check passes if all that it expects comes true.
[[check]]
id = "heart"
says = "Button A shows a heart"
points = 2
hint = "Try display.show(Image.HEART)."
script = '''
wait 1s
press a
expect image heart within 2s
'''

[[check]]
id = "loop"
says = "It has a while loop"
uses = ["while"]  # words in the code, outside comments and strings

[[check]]
id = "demo"
says = "Shown on a real board"
by_eye = true  # open until you decide
`, err
}
