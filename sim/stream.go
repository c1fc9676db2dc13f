package sim

import (
	"bytes"
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"bitcade/internal/support/picture"
)

// A channel is a way by which a board gives text.
type channel uint8

const (
	scrolled channel = iota
	printed
	shown     // as a picture.Reader writes it
	broadcast // packets, as inStream writes them
	channels
)

// An outputCondition holds when its text has come since the last match on its channel.
type outputCondition struct {
	channel channel
	text    string
}

func (w *words) shownCondition() outputCondition {
	const longest = 200
	text := strings.Join(strings.Fields(w.quoted()), " ")
	if text == "" || len(text) > longest {
		w.fail("shown takes a word or a number, or several with up to %d characters", longest)
	}
	return outputCondition{shown, text}
}

func (c outputCondition) holds(w *witness) bool { return w.streams[c.channel].has(c) }

func (c outputCondition) wanted() string {
	switch c.channel {
	case shown:
		return fmt.Sprintf("%q on the display", c.text)
	case broadcast:
		return cmp.Or(packetsIn(c.text), "a packet") + " by radio"
	}
	return fmt.Sprintf("%q", c.text)
}

func (c outputCondition) seen(w *witness) string { return w.streams[c.channel].recent(c.channel) }

// A finder looks for one text.
type finder struct {
	find    func(text []byte) (end int) // of the first match, or -1
	context int                         // bytes that it needs before a match
	span    int                         // the most that a match takes, with what it needs around it

	searched int // how far into the stream there is no match
}

func (c outputCondition) finder() *finder {
	if c.channel == shown {
		find, span := picture.WordFinder(c.text)
		return &finder{find: find, span: span, context: 1}
	}
	wanted := []byte(c.text)
	return &finder{span: len(wanted), find: func(text []byte) int {
		if start := bytes.Index(text, wanted); start >= 0 {
			return start + len(wanted)
		}
		return -1
	}}
}

// A plan is what a script will ask of a stream.
type plan struct {
	foreseen []outputCondition // it takes these first, and in this order
	isOpen   bool              // what it takes after them is known only as it runs
}

// maxBacklog is how much text may wait for conditions that were not foreseen.
const maxBacklog = 16 << 20

// A stream is the text of one channel. It looks for what is foreseen as the text
// arrives, and so keeps only a short tail however much comes before the script asks.
type stream struct {
	plan      // without what has been found
	found int // of the foreseen, but not asked for yet

	kept       []byte
	start      int // where kept starts, counted like the other places from power-on
	matched    int // where the last match ended
	finders    map[string]*finder
	overflowed bool
}

const shownOnFailure = 200 // bytes

func (s *stream) end() int { return s.start + len(s.kept) }

func (s *stream) add(text string) {
	if s.overflowed = s.overflowed || len(s.foreseen) == 0 && len(s.kept) > maxBacklog; s.overflowed {
		return
	}
	s.kept = append(s.kept, text...)
	keep := shownOnFailure
	for len(s.foreseen) > 0 {
		next := s.foreseen[0]
		end := s.search(next)
		if end < 0 {
			keep = max(keep, s.finders[next.text].span)
			break
		}
		delete(s.finders, next.text)
		s.foreseen, s.matched = s.foreseen[1:], end
		s.found++
	}
	if len(s.foreseen) == 0 && s.isOpen {
		keep = s.end() - s.matched + 1 // with the context of the next match
	}
	if extra := len(s.kept) - keep; extra > 0 {
		s.kept, s.start = s.kept[extra:], s.start+extra
	}
}

// search returns where the next match ends, or -1.
func (s *stream) search(c outputCondition) int {
	f := s.finders[c.text]
	if f == nil {
		if f = c.finder(); s.finders == nil || len(s.finders) > 2*maxConditions {
			s.finders = map[string]*finder{}
		}
		s.finders[c.text] = f
	} else if f.searched == s.end() && c.text != "" {
		return -1
	}
	from := max(s.start, s.matched-f.context, f.searched-f.span)
	end := f.find(s.kept[from-s.start:])
	if end < 0 {
		f.searched = s.end()
		return -1
	}
	f.searched = max(f.searched, from+end-1)
	return from + end
}

func (s *stream) has(c outputCondition) bool {
	if len(s.foreseen) > 0 {
		s.add("") // an empty text is found in no output at all
	}
	return s.found > 0 || len(s.foreseen) == 0 && s.search(c) >= 0
}

// takeEarliest moves past the match of c, or that of another on the same channel if it came sooner.
func (s *stream) takeEarliest(c outputCondition, others anyOf) outputCondition {
	if s.found > 0 {
		s.found--
		return c
	}
	earliest := s.search(c)
	for _, other := range others {
		if other, ok := other.(outputCondition); ok && other.channel == c.channel {
			if end := s.search(other); end >= 0 && end < earliest {
				c, earliest = other, end
			}
		}
	}
	s.matched = earliest
	return c
}

// recent quotes the end of what has come since the last match.
func (s *stream) recent(c channel) string {
	from := max(s.start, s.matched, s.end()-shownOnFailure)
	text := string(s.kept[from-s.start:])
	quoted := fmt.Sprintf("%q", text)
	switch c {
	case shown:
		words := picture.Words(text)
		for i, word := range words {
			words[i] = strconv.Quote(word)
		}
		quoted = strings.Join(words, ", ")
	case broadcast:
		quoted = packetsIn(text)
	default:
	}
	switch {
	case text == "" || quoted == "":
		return "nothing"
	case from > s.matched:
		return "…" + quoted
	}
	return quoted
}
