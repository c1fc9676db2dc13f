// Package checklist reads and writes the TOML file in which a teacher sets an
// assignment. docs/assignments.md describes it, and package checker marks by it.
package checklist

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/support/plaintext"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

// Version is that of the format.
const Version = 1

// Limits, well above a real assignment.
const (
	MaxSize     = 256 << 10 // bytes
	maxChecks   = 100
	maxPoints   = 1000
	maxCommands = 2000 // in one script, with its repeats written out
	maxPlay     = 10 * time.Minute
)

// A Checklist is an assignment as its file gives it.
type Checklist struct {
	Name, Title string
	Brief       string
	HandIn      []string
	Board       model.Board // zero leaves the choice to the judge
	Partner     *program.Program
	Checks      []Check        // the bonuses last
	Files       []program.File // the file itself, then a partner's, without their folders
}

// UnusedID returns id, with a number after it if a check already has it.
func (list *Checklist) UnusedID(id string) string {
	unused := id
	for n := 2; slices.ContainsFunc(list.Checks, func(c Check) bool { return strings.EqualFold(c.Name, unused) }); n++ {
		unused = fmt.Sprint(id, "_", n)
	}
	return unused
}

// A Check is a criterion, and how to tell whether it is met.
type Check struct {
	assignment.Criterion
	Commands []string // of its script, with the repeats written out and no seed
	Uses     []string
}

// A Mistake is something in the file that the teacher has to mend.
type Mistake struct {
	Line    int    `json:"line"`
	Message string `json:"message"`
}

// Mistakes are all that were found in a file, in order.
type Mistakes struct {
	Path string
	List []Mistake

	Partial *Checklist // what could be read in spite of them; nil if the file is not TOML
}

func (m *Mistakes) Error() string {
	const mostShown = 20
	var lines []string
	for _, mistake := range m.List[:min(len(m.List), mostShown)] {
		lines = append(lines, fmt.Sprintf("%s line %d: %s", m.Path, mistake.Line, mistake.Message))
	}
	if more := len(m.List) - mostShown; more > 0 {
		lines = append(lines, fmt.Sprintf("and %d more", more))
	}
	return plaintext.Printable(strings.Join(lines, "\n"))
}

const noChecks = "there is nothing to mark: add a [[check]]"

// IsOnlyEmpty reports whether all that is wrong with a file is that it has no checks yet.
func (m *Mistakes) IsOnlyEmpty() bool { return len(m.List) == 1 && m.List[0].Message == noChecks }

// A Reader gives a file's contents, as [userfile.Read] does from the disk.
type Reader func(path string) ([]byte, error)

var (
	fileKeys  = []string{"version", "name", "title", "brief", "hand_in", "board", "partner", "check"}
	checkKeys = []string{"id", "says", "points", "bonus", "hint", "script", "uses", "by_eye"}
	handIns   = []string{"py", "txt", "hex", "png", "mp4"}
	oneWord   = regexp.MustCompile(`^\pL[\pL\pM\pN-]{0,39}$`)
	anID      = regexp.MustCompile(`^[\pL\pM\pN_. -]{1,60}$`)
)

// Read reads the file at path, and the partner that it names. What is wrong inside it comes as [*Mistakes].
func Read(path string, read Reader) (*Checklist, error) {
	data, err := read(path)
	if err != nil {
		return nil, err
	}
	t, mistake := open(data)
	if mistake != nil {
		return nil, &Mistakes{Path: path, List: []Mistake{*mistake}}
	}
	list := &Checklist{Files: []program.File{{Name: filepath.Base(path), Data: data}}}
	list.readHeading(t)
	list.readPartner(t, filepath.Dir(path), read)
	list.readChecks(t)
	if found := *t.mistakes; len(found) > 0 {
		slices.SortStableFunc(found, func(a, b Mistake) int { return cmp.Compare(a.Line, b.Line) })
		return nil, &Mistakes{path, found, list}
	}
	return list, nil
}

// open returns the file's table, or the one mistake that makes it useless to read on.
func open(data []byte) (table, *Mistake) {
	if len(data) > MaxSize {
		return table{}, &Mistake{1, fmt.Sprintf("an assignment may have up to %d KB", MaxSize>>10)}
	}
	text := plaintext.Decode(data)
	if other, is := userfile.Sniff([]byte(text)); is {
		return table{}, &Mistake{1, fmt.Sprintf("this is %s, not an assignment; save it as plain text", other.What)}
	}
	if line := slices.IndexFunc(strings.Split(text, "\n"), func(l string) bool { return plaintext.Check(l) != nil }); line >= 0 {
		return table{}, &Mistake{line + 1, plaintext.ErrNotUTF8.Error()}
	}
	t, mistake := decode(text)
	if version, _ := t.values["version"].(int64); mistake == nil && version > Version {
		mistake = &Mistake{t.line("version"), fmt.Sprintf("version %d needs a newer bitcade; this one reads version %d", version, Version)}
	}
	return t, mistake
}

func (list *Checklist) readHeading(t table) {
	t.allow(fileKeys, checkKeys, "under a [[check]] line")
	if t.values["version"] != int64(Version) {
		t.refuse("version", "the file must say version = %d", Version)
	}
	name, isText := value[string](t, "name", "text in quotes")
	if list.Name = strings.TrimSpace(name); !oneWord.MatchString(list.Name) && (isText || !t.has("name")) {
		t.refuse("name", `the file must give a name of one word, such as name = "Dice", since it goes into file names; a title can be longer`)
	}
	list.Title, list.Brief = cmp.Or(t.sentence("title"), list.Name), t.text("brief")
	for _, word := range t.words("hand_in", `["py", "hex"]`) {
		switch extension := strings.ToLower(strings.TrimPrefix(word, ".")); {
		case !slices.Contains(handIns, extension):
			t.refuse("hand_in", "hand_in cannot ask for %q; it takes %s", word, strings.Join(handIns, ", "))
		case !slices.Contains(list.HandIn, extension):
			list.HandIn = append(list.HandIn, extension)
		}
	}
	if list.HandIn == nil {
		list.HandIn = []string{"py", "hex"}
	}
	if board := t.text("board"); board != "" && list.Board.UnmarshalText([]byte(board)) != nil {
		t.refuse("board", `board must be "v1" or "v2"`)
	}
}

// readPartner takes a file's name, or the Python itself if it has several lines.
func (list *Checklist) readPartner(t table, folder string, read Reader) {
	partner := t.text("partner")
	if partner == "" {
		return
	}
	file := program.File{Name: "partner.py", Data: []byte(partner + "\n")}
	var err error
	if !strings.Contains(partner, "\n") {
		if strings.ContainsAny(partner, `/\`) {
			t.refuse("partner", "the partner must be in the same folder as this file, and named without a folder")
			return
		}
		file.Name = partner
		file.Data, err = read(filepath.Join(folder, partner))
		list.Files = append(list.Files, file)
	}
	if err == nil {
		list.Partner, err = program.FromFile(file.Name, file.Data)
	}
	if err != nil {
		t.refuse("partner", "the partner cannot be used: %v", err)
	}
}

func (list *Checklist) readChecks(t table) {
	tables := t.tables("check")
	if items, isList := t.values["check"].([]any); !t.has("check") || isList && len(items) == 0 {
		t.refuse("check", noChecks)
	}
	if len(tables) > maxChecks {
		t.refuseAt(tables[maxChecks].place.line, "an assignment may have up to %d checks", maxChecks)
		return
	}
	lineOfID := map[string]int{}
	var bonuses []Check
	for _, c := range tables {
		check := readCheck(c, t.has("partner"))
		id := strings.ToLower(check.Name)
		if first := lineOfID[id]; first != 0 && id != "" {
			c.refuse("id", "the id %q is already used on line %d", check.Name, first)
		} else {
			lineOfID[id] = c.line("id")
		}
		if check.Bonus {
			bonuses = append(bonuses, check)
		} else {
			list.Checks = append(list.Checks, check)
		}
	}
	list.Checks = append(list.Checks, bonuses...)
}

func readCheck(t table, hasPartner bool) (c Check) {
	t.allow(checkKeys, fileKeys, "above the first [[check]]")
	id, isText := value[string](t, "id", "text in quotes")
	if c.Name = strings.TrimSpace(id); !anID.MatchString(c.Name) && (isText || !t.has("id")) {
		t.refuse("id", `each check needs a short id of letters, digits and _, such as id = "rolls"`)
	}
	c.Description, c.Tip = cmp.Or(t.sentence("says"), c.Name), t.sentence("hint")
	c.Bonus, c.ByEye, c.Points = t.flag("bonus"), t.flag("by_eye"), 1
	wanted := fmt.Sprint("a whole number from 0 to ", maxPoints)
	if points, given := value[int64](t, "points", wanted+", without quotes"); points < 0 || points > maxPoints {
		t.refuse("points", "points must be %s", wanted)
	} else if given {
		c.Points = int(points)
	}
	c.Uses, c.Commands = t.words("uses", `["def", "total"]`), readScript(t, hasPartner)
	if !t.has("script") && !t.has("uses") && (!t.has("by_eye") || t.values["by_eye"] == false) {
		t.refuseAt(t.place.line, "this check needs a script, a list of words that it uses, or by_eye = true")
	}
	return c
}

func readScript(t table, hasPartner bool) (commands []string) {
	text, given := value[string](t, "script", "text between ''' and '''")
	if !given {
		return nil
	}
	script, err := sim.ParseScript(text)
	if mistake, ok := errors.AsType[*sim.ScriptError](err); ok {
		advice := ""
		if strings.Contains(mistake.Problem, "closing quote") && strings.HasPrefix(t.place.keys["script"].raw, `"`) {
			advice = `; a script with a \ in it goes between ''' and '''`
		}
		t.refuseAt(t.lineWithin("script", mistake.Line, mistake.Command), "%s: %s%s", mistake.Command, mistake.Problem, advice)
		return nil
	}
	var length time.Duration
	for line, command := range script.Commands() {
		words := strings.Fields(strings.ToLower(command))
		lasts, _ := time.ParseDuration(words[len(words)-1]) // 0 for a command that does not end in a time
		problem := ""
		switch length += lasts; {
		case len(commands) == maxCommands || length > maxPlay:
			problem = fmt.Sprintf("a check may have up to %d commands and last up to %.0f minutes, counting each repeat", maxCommands, maxPlay.Minutes())
		case words[0] == "on" && words[1] != "1" && words[1] != "all" && (words[1] != "2" || !hasPartner):
			problem = "the pupil's program is on board 1, and board 2 is there only if the file names a partner"
		}
		if problem != "" {
			t.refuseAt(t.lineWithin("script", line, command), "%s: %s", command, problem)
			return nil
		}
		if words[0] != "seed" { // a recording starts with one
			commands = append(commands, command)
		}
	}
	if len(commands) == 0 {
		t.refuse("script", "the script is empty")
	}
	return commands
}
