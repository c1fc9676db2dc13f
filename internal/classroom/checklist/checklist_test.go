package checklist

import (
	"errors"
	"io/fs"
	"reflect"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

const sound = `version = 1
name = "Dice"
brief = """
Roll a die.
"""

[[check]]
id = "extra"
bonus = true
uses = ["def"]

[[check]]
id = "rolls"
says = "A shake shows a 1"
points = 2
script = '''
seed 4
repeat 2
  shake; wait 1s
end
expect shown "1"
'''
`

func read(text string) (*Checklist, error) {
	return Read("Dice.toml", func(path string) ([]byte, error) {
		if path != "Dice.toml" {
			return nil, fs.ErrNotExist
		}
		return []byte(text), nil
	})
}

func TestAFileIsReadHoweverItWasSaved(t *testing.T) {
	want, err := read(sound)
	if err != nil {
		t.Fatal(err)
	}
	rolls, commands := want.Checks[0], []string{"shake", "wait 1s", "shake", "wait 1s", `expect shown "1"`}
	if rolls.Points != 2 || !slices.Equal(rolls.Commands, commands) || !want.Checks[1].Bonus || want.Title != "Dice" || want.Brief != "Roll a die." {
		t.Fatalf("got %+v", want)
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(sound)
	for how, text := range map[string]string{"CRLF": strings.ReplaceAll(sound, "\n", "\r\n"), "BOM": "\uFEFF" + sound, "UTF-16": utf16} {
		got, err := read(text)
		if err != nil || !reflect.DeepEqual(got.Checks, want.Checks) || got.Brief != want.Brief {
			t.Errorf("%s gave %+v, %v", how, got, err)
		}
	}
}

func TestMistakesHaveTheirLines(t *testing.T) {
	for _, test := range []struct{ old, new, want string }{
		{`a 1"`, "", "line 14: this is not TOML"},
		{`"Dice"`, `“Dice”`, "line 2: this is not TOML"},
		{`"Dice"`, `"My dice"`, "line 2: the file must give a name of one word"},
		{"version = 1", "version = 2", "line 1: version 2 needs a newer bitcade"},
		{"points = 2", "pionts = 2", `line 15: unknown key "pionts"; did you mean "points"?`},
		{"points = 2", `points = "2"`, "line 15: points must be a whole number"},
		{"points = 2", `title = "x"`, "line 15: title belongs above the first [[check]]"},
		{`"rolls"`, `"Extra"`, `line 13: the id "Extra" is already used on line 8`},
		{"shake; wait", "shaek; wait", "line 19: shaek"},
		{"repeat 2", "repeat 700", "line 19: wait 1s: a check may have up to"},
		{"seed 4", "on 2", "line 17: on 2: the pupil's program is on board 1"},
		{`uses = ["def"]`, "", "line 7: this check needs a script"},
		{"brief", "partner = 'echo.py'\nbrief", "line 3: the partner cannot be used"},
		{"brief", "partner = '../echo.py'\nbrief", "line 3: the partner must be in the same folder"},
		{"brief", "hand_in = ['doc']\nbrief", `line 3: hand_in cannot ask for "doc"`},
		{"Roll", strings.Repeat("x", MaxSize), "line 1: an assignment may have up to 256 KB"},
	} {
		_, err := read(strings.Replace(sound, test.old, test.new, 1))
		if mistakes, ok := errors.AsType[*Mistakes](err); !ok || len(mistakes.List) != 1 || !strings.Contains(err.Error(), "Dice.toml "+test.want) {
			t.Errorf("%.30s: got %v, want %s", test.new, err, test.want)
		}
	}
}

func TestWhatIsWrittenReadsBack(t *testing.T) {
	heading, _ := Heading("Würfel")
	_, err := read(heading)
	if mistakes, ok := errors.AsType[*Mistakes](err); !ok || !mistakes.IsOnlyEmpty() {
		t.Errorf("a heading alone gave %v", mistakes)
	}
	starter, _ := Starter("Würfel")
	list, err := read(starter)
	if err != nil {
		t.Fatal(err)
	}
	check := list.Blank()
	check.Description, check.Commands, check.Points = `It says "it's"`, []string{`expect serial "'''\n"`}, 1
	if list, err = read(starter + check.Text()); err != nil || check.Name != "heart_2" || !reflect.DeepEqual(list.Checks[3], check) {
		t.Errorf("%s gave %+v, %v", check.Text(), list, err)
	}
}
