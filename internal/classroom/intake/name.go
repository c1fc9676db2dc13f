package intake

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"bitcade/internal/classroom/assignment"
)

// NoPeriod stands for a period that no name gives. Some schools have a period 0.
const NoPeriod = -1

// An identity is what a name such as P3_Smith_Bug says about whose file it is.
type identity struct {
	student  string
	period   int
	fullName string // as Google Classroom and the like add it
	labelled bool   // the name says that it is this assignment, so student is meant as a name
	complete bool   // it has the period, the name and the assignment's label, in that order

	isMisspelt bool // its label is nearly the assignment's
}

func (who identity) key() string { return Fold(who.student) }

type rewrite struct {
	pattern *regexp.Regexp
	with    string
}

// A naming reads the names of one assignment's files and folders.
type naming struct {
	name     string         // the assignment's, in lower case
	rewrites []rewrite      // for what systems add to a name, and spellings that the words would miss
	label    *regexp.Regexp // the word that names the assignment
	glued    *regexp.Regexp // that word, at the end of another
}

func newNaming(a *assignment.Assignment) *naming {
	name := strings.ToLower(a.Name)
	label := regexp.QuoteMeta(name)
	return &naming{
		name: name,
		rewrites: []rewrite{
			{regexp.MustCompile(`\((\d+|[^)]*\d{4}[^)]*)\)|\[\d+\]`), " "},                                                                  // a copy's number, or a date
			{regexp.MustCompile(`(?i)^(copy of|copia de|copie de|kopie von) |^micro:?bit[-_ ]|debug(ged)?`), ""},                            // what pupils and editors call a copy
			{regexp.MustCompile(`(?i)\b(turned|handed|hand|turn)[ _-]?in\b|\b(student|pupil|class|group) work\b|\bto (grade|mark)\b`), " "}, // a school's folders
			{titlePattern(a.Title), "_" + name},
			{regexp.MustCompile(`(\p{Ll})(P\d\d?)(\P{N}|$)`), "${1}_$2$3"},
			{regexp.MustCompile(`(?i)(^|[^\pL\pN])(?:period|periodo|per|pd|px|p)[ _.#-]*(\d\d?)(\P{N}|$)`), "${1}P${2}_$3"},
			{regexp.MustCompile(`(?i)(^|[^\pL\pN])(\d\d?)(?:st|nd|rd|th)(?:[ _-]*period)?(\PL|$)`), "${1}P${2}_$3"},
			{regexp.MustCompile(`(?i)^(\d)([ _-].*` + label + `)`), "P$1$2"},
		},
		label: regexp.MustCompile(`(?i)^` + label + `s?(game)?(v?\d+)?$`),
		glued: regexp.MustCompile(`(?i)(\pL\pL|\d)(` + label + `(?:game)?\d*)([^\pL\pN]|$)`),
	}
}

// titlePattern matches a title with anything or nothing between its words, and with or without its "the".
// A title of one word must start a word, or Dice would be found in Candice.
func titlePattern(title string) *regexp.Regexp {
	words := strings.Fields(regexp.QuoteMeta(strings.ToLower(title)))
	if len(words) == 1 {
		return regexp.MustCompile(`(?i)\b` + words[0] + `s?\b`)
	}
	return regexp.MustCompile(`(?i)` + strings.ReplaceAll(strings.Join(words, `[\W_]*`), `*the[`, `*(the)?[`) + `s?`)
}

const (
	// lostLetters stand for those that a zip could not spell. Without them, Øberg would be Berg.
	lostLetters = "?\uFFFD"

	laterWords = `late|later|final|new|newer|fix|fixed|updated|latest|again|retry|redo|redone|corrected|corrections?|revised|revision|resubmit|resubmitted|resubmissions?`
)

var (
	wordPattern = regexp.MustCompile(`([^\pL\pM\pN` + lostLetters + `]*)([\pL\pM\pN` + lostLetters + `]+(?:['’][\pL\pM]+)*)`)
	periodWord  = regexp.MustCompile(`^(?:P(\d\d?)|(?i:px))$`)
	placeholder = regexp.MustCompile(`(?i)^(your|my)?(last)?name$`)

	// Words that describe a file or a folder, and name nobody.
	noiseWord = regexp.MustCompile(`(?i)^(\d.*|v\d+|main\d*|copy|old|version|draft|test|attempt|backup|` + laterWords + `|` +
		`my|the|of|at|am|pm|untitled|micro|bit|microbit|python|py|hex|txt|text|png|mp4|src|img|image|` +
		`(code|program|project|game|script|file|folder|screenshot|picture|photo|video|download|document)s?|` +
		`demo|screen|shot|recording|class|classroom|period|homework|assignments?|(assign)?submissions?|` +
		`returned|graded|marked|attachments?|uploads?|working|teachers?|notes|resources|examples?|rubrics?|materials|slides|starter|templates?|` +
		`worksheets?|instructions|solutions?|students|pupils|submitted|work|drive|desktop|archive|extras?|misc|other)$`)
)

type word struct{ before, text string }

// parseName reads a file's or a folder's name without its extensions.
func (n *naming) parseName(stem string) identity {
	words := n.wordsOf(stem)
	who := identity{period: NoPeriod}
	period := slices.IndexFunc(words, func(w word) bool { return periodWord.MatchString(w.text) })
	label := lastIndex(words, n.label)
	if period >= 0 {
		if number, err := strconv.Atoi(words[period].text[1:]); err == nil {
			who.period = number
		}
	}
	if label < 0 && period >= 0 {
		label = n.misspeltLabel(words, period+2)
		who.isMisspelt = label >= 0
	}
	who.labelled = period >= 0 || label >= 0
	if period < 0 || label <= period+1 {
		who.student = join(n.meaningful(words))
		// Google Classroom names a file "Jane Smith - main.py".
		who.labelled = who.labelled || n.isPersonThenNoise(words)
	} else {
		between := words[period+1 : label]
		if who.student = join(n.meaningful(between)); who.student == "" {
			who.student = join(between) // there are pupils called Main and New
		}
		who.fullName, who.complete = n.fullNameAround(words[:period], words[label+1:]), true
	}
	if placeholder.MatchString(who.key()) {
		who.student, who.fullName = who.fullName, ""
	}
	return who
}

// misspeltLabel finds the last word of a name such as P3_Smith_Bugg, no earlier than from, or returns -1.
func (n *naming) misspeltLabel(words []word, from int) int {
	for i := len(words) - 1; i >= from; i-- {
		if text := strings.ToLower(words[i].text); !noiseWord.MatchString(text) {
			if text[0] == n.name[0] && isOneEdit([]rune(text), []rune(n.name)) {
				return i
			}
			break
		}
	}
	return -1
}

func (n *naming) wordsOf(stem string) []word {
	for _, r := range n.rewrites {
		stem = r.pattern.ReplaceAllString(stem, r.with)
	}
	split := func(text string) (words []word) {
		for _, match := range wordPattern.FindAllStringSubmatch(text, -1) {
			words = append(words, word{match[1], match[2]})
		}
		return words
	}
	words := split(stem)
	if lastIndex(words, n.label) < 0 {
		return split(n.glued.ReplaceAllString(stem, "${1}_$2$3"))
	}
	return words
}

func lastIndex(words []word, pattern *regexp.Regexp) int {
	for i, w := range slices.Backward(words) {
		if pattern.MatchString(w.text) {
			return i
		}
	}
	return -1
}

func (n *naming) meaningful(words []word) []word {
	return slices.DeleteFunc(slices.Clone(words), func(w word) bool {
		return noiseWord.MatchString(w.text) || periodWord.MatchString(w.text) || n.label.MatchString(w.text)
	})
}

func isDashed(w word) bool { return strings.Contains(w.before, " - ") }

func (n *naming) isPersonThenNoise(words []word) bool {
	dash := slices.IndexFunc(words, isDashed)
	return dash >= 2 && len(n.meaningful(words[:dash])) == dash && len(n.meaningful(words[dash:])) == 0
}

// fullNameAround takes words after the label as a name only if a dash sets them
// off, since most are like "working" or "mine".
func (n *naming) fullNameAround(before, after []word) string {
	if name := join(n.meaningful(before)); name != "" {
		return name
	}
	if dash := slices.IndexFunc(after, isDashed); dash >= 0 {
		return join(n.meaningful(after[dash:]))
	}
	return ""
}

func join(words []word) string {
	var name strings.Builder
	for i, w := range words {
		switch {
		case i == 0:
		case w.before == "-":
			name.WriteString("-")
		default:
			name.WriteString(" ")
		}
		name.WriteString(w.text)
	}
	return name.String()
}

// letters leaves out case, spaces and punctuation.
func letters(name string) string {
	if !strings.ContainsFunc(name, isForeign) { // most names, and a class's are compared in every pair
		return strings.Map(keepLetter, strings.ToLower(name))
	}
	return strings.Map(keepLetter, norm.NFD.String(cases.Fold().String(name)))
}

func isForeign(r rune) bool { return r > unicode.MaxASCII }

func keepLetter(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) || strings.ContainsRune(lostLetters, r) {
		return r
	}
	return -1
}

// Letters whose accent is not a mark of its own.
var strokes = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "ı", "i", "æ", "ae", "œ", "oe")

// Fold gives the form in which names are compared, which also leaves out accents.
// Other scripts' marks are letters in their own right, and stay.
func Fold(name string) string {
	return strokes.Replace(strings.Map(func(r rune) rune {
		if r >= '\u0300' && r <= '\u036F' {
			return -1
		}
		return r
	}, letters(name)))
}
