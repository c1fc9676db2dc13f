package catchthebug

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"bitcade/internal/support/picture"
	"bitcade/sim"
)

// A show is what the display had to say while nobody was playing.
type show struct {
	scrolls   []sim.Event
	stills    []span
	numbers   []number // in the scrolls and the stills
	faces     []face
	illegible bool // a scroll was cut short, or too fast
}

// A number is one that was displayed.
type number struct {
	value    int
	label    string // the words before it, in capitals
	at       time.Duration
	scrolled bool
}

func (s *show) isComplete() bool { return len(s.numbers) > 0 && len(s.faces) > 0 }

// read makes out what was displayed between two times.
func (h *history) read(from, to time.Duration) (s show) {
	s.scrolls = slices.DeleteFunc(slices.Clone(h.texts), func(text sim.Event) bool { return text.At <= from || text.At > to })
	s.stills, s.illegible = h.stills(from, to), h.hasCutScroll(from, to) || h.hasBlur(from, to)
	s.numbers = slices.Concat(scrolledNumbers(s.scrolls), stillNumbers(s.stills))
	slices.SortStableFunc(s.numbers, func(a, b number) int { return cmp.Compare(a.at, b.at) })
	for _, still := range s.stills {
		if m := moodOf(still.frame); m != noFace {
			s.faces = append(s.faces, face{still, m})
		}
	}
	return s
}

// pictures returns the spans between two times, without the half-drawn ones.
func (h *history) pictures(from, to time.Duration) []span {
	return slices.DeleteFunc(slices.Collect(h.spans(from, to)), func(s span) bool { return s.length <= glimpse/2 })
}

// scrolling reports whether one of some pictures is a step in a scroll.
func scrolling(pictures []span, i int) bool {
	steps := func(from int) bool {
		return from >= 0 && from+1 < len(pictures) && lit(pictures[from].frame).scrollsInto(lit(pictures[from+1].frame))
	}
	return steps(i-1) || steps(i)
}

// stills returns the pictures that stood long enough to be made out.
func (h *history) stills(from, to time.Duration) (stills []span) {
	pictures := h.pictures(from, to)
	for i, p := range pictures {
		if p.length >= 70*ms && lit(p.frame).count() > 2 && !scrolling(pictures, i) {
			stills = append(stills, p)
		}
	}
	return stills
}

// hasCutScroll reports whether something scrolled for a few columns and was then replaced.
func (h *history) hasCutScroll(from, to time.Duration) bool {
	pictures, run := h.pictures(from, to), 0
	for i := 1; i < len(pictures); i++ {
		before := lit(pictures[i-1].frame)
		if before.scrollsInto(lit(pictures[i].frame)) {
			run++
		} else if run >= 3 && before != 0 {
			return true
		} else {
			run = 0
		}
	}
	return false
}

// hasBlur reports whether pictures went by too fast to read, as in a scroll with a short delay.
func (h *history) hasBlur(from, to time.Duration) bool {
	brief := map[sim.Frame]bool{}
	for s := range h.spans(from, to) {
		if s.length < 60*ms {
			brief[s.frame] = true
		}
	}
	return len(brief) >= side
}

var (
	// The font has one glyph for 0 and O, so a zero inside a word is a letter.
	numberOrWord = regexp.MustCompile(`[A-Z]*(0+[A-Z]+)+\b|[A-Z]+(0+[A-Z]+)+|\b[A-Z]0+\b[ !]|(\B-)?\d[\dO]*(\.\d+)?|[A-Z]+|/`)
	isNumber     = regexp.MustCompile(`^-?[\dO.]+$`)
)

func scrolledNumbers(scrolls []sim.Event) (numbers []number) {
	var label []string
	for _, scroll := range scrolls {
		for _, word := range numberOrWord.FindAllString(strings.ToUpper(scroll.Text), -1) {
			if !isNumber.MatchString(word) {
				label = append(label, strings.ReplaceAll(strings.TrimRight(word, " !"), "0", "O"))
				continue
			}
			value, _ := strconv.ParseFloat(strings.ReplaceAll(word, "O", "0"), 64)
			numbers = append(numbers, number{int(min(value, 1e9)), strings.Join(label, " "), scroll.At, true})
			label = nil
		}
	}
	return numbers
}

// stillNumbers reads what display.show makes of a number: its digits, one after another.
func stillNumbers(stills []span) (numbers []number) {
	var previous span
	for i, s := range stills {
		digit := int(picture.Character(s.frame)) - '0'
		isLetterO := digit == 0 && i+1 < len(stills) && picture.Character(stills[i+1].frame) >= 'A' && s.length < 450*ms
		switch {
		case digit < 0 || digit > 9 || isLetterO:
			continue
		case len(numbers) > 0 && s.at-previous.at-previous.length <= glimpse && previous.length < 450*ms:
			n := &numbers[len(numbers)-1]
			n.value = min(n.value*10+digit, 1e8)
		default:
			numbers = append(numbers, number{value: digit, at: s.at + s.length/2})
		}
		previous = s
	}
	return numbers
}

// dropCountdown forgets the numbers that belong to the start of the next round.
func (s *show) dropCountdown(intro show) {
	n := len(s.numbers) - len(intro.numbers)
	if n >= 0 && slices.EqualFunc(s.numbers[n:], intro.numbers, func(a, b number) bool { return a.value == b.value }) {
		s.numbers = s.numbers[:n]
	}
}

var (
	scoreLabel = regexp.MustCompile(`SCORE|POINTS|PTS|BUGS|CAUGHT|CATCHES|GOT|TOTAL`)
	bestLabel  = regexp.MustCompile(`\b(HI|HS|H|HIGH\w*|HISCORE|BEST|TOP|RECORD|MAX|PB)( SCORE)?( IS)?$`)
	otherLabel = regexp.MustCompile(`(\b(ROUND|LEVEL|PLAYER|P|PRESS|IN|OF|NEED|GOAL)|/)$`)
)

// score picks the number that is most likely to be the score: by the words
// before it, and then by its being the expected one.
func (s *show) score(expected int) (best number, ok bool) {
	candidates := slices.DeleteFunc(slices.Clone(s.numbers), func(n number) bool { return otherLabel.MatchString(n.label) })
	return bestOf(candidates, func(n number) int {
		return rank(!bestLabel.MatchString(n.label), scoreLabel.MatchString(n.label), n.value == expected, n.scrolled)
	}), len(candidates) > 0
}

func (s *show) count(value int) (n int) {
	for _, number := range s.numbers {
		if number.value == value {
			n++
		}
	}
	return n
}
