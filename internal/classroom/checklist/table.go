package checklist

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"bitcade/internal/support/suggest"
)

// A place is where a key or a table is written, and what is inside it.
type place struct {
	line  int
	raw   string            // of a string: with its quotes
	keys  map[string]*place // of a table
	items []*place          // of a list of tables
}

func (p *place) key(name string, line int) *place {
	if p.keys == nil {
		p.keys = map[string]*place{}
	}
	if p.keys[name] == nil {
		p.keys[name] = &place{line: line}
	}
	return p.keys[name]
}

// placesIn goes through a valid document again, since decoding keeps no positions.
func placesIn(text []byte) *place {
	var parser unstable.Parser
	lineOf := func(n *unstable.Node) int { return parser.Shape(n.Raw).Start.Line }
	follow := func(p *place, n *unstable.Node) (_ *place, line int) {
		for keys := n.Key(); keys.Next(); {
			line = lineOf(keys.Node())
			p = p.key(string(keys.Node().Data), line)
		}
		return p, line
	}
	var note func(p *place, n *unstable.Node)
	note = func(p *place, n *unstable.Node) {
		switch n.Kind {
		case unstable.KeyValue:
			p, _ = follow(p, n)
			note(p, n.Value())
		case unstable.String:
			p.raw = string(parser.Raw(n.Raw))
		case unstable.InlineTable, unstable.Array:
			for children := n.Children(); children.Next(); {
				child, into := children.Node(), p
				if child.Kind == unstable.InlineTable {
					into = &place{line: lineOf(child)}
					p.items = append(p.items, into)
				}
				note(into, child)
			}
		default:
		}
	}
	root := &place{line: 1}
	parser.Reset(text)
	for current := root; parser.NextExpression(); {
		switch n := parser.Expression(); n.Kind {
		case unstable.Table:
			current, _ = follow(root, n)
		case unstable.ArrayTable:
			list, line := follow(root, n)
			current = &place{line: line}
			list.items = append(list.items, current)
		default:
			note(current, n)
		}
	}
	return root
}

// A table gives its values by type, and notes each mistake at its line.
type table struct {
	values   map[string]any
	place    *place
	mistakes *[]Mistake
}

// decode returns the document's own table, or the mistake that keeps it from being TOML.
func decode(text string) (table, *Mistake) {
	t := table{mistakes: new([]Mistake)}
	err := toml.Unmarshal([]byte(text), &t.values)
	if err == nil {
		t.place = placesIn([]byte(text))
		return t, nil
	}
	mistake := &Mistake{Line: 1, Message: "this is not TOML: " + strings.TrimPrefix(err.Error(), "toml: ")}
	if at, ok := errors.AsType[*toml.DecodeError](err); ok {
		mistake.Line, _ = at.Position()
		if lines := strings.Split(text, "\n"); mistake.Line <= len(lines) {
			mistake.Message += syntaxAdvice(lines[mistake.Line-1])
		}
	}
	return t, mistake
}

func syntaxAdvice(line string) string {
	_, value, isKey := strings.Cut(line, "=")
	switch value = strings.TrimSpace(value); {
	case strings.ContainsAny(line, "“”‘’"):
		return `; use straight quotes ("), not a word processor's curly ones`
	case strings.Contains(line, "\u00a0"):
		return "; the line has a non-breaking space, so type its spaces again"
	case strings.Contains(line, `\`):
		return `; text with a \ in it goes between ''' and '''`
	case strings.Count(value, `"`) > 2 && !strings.HasPrefix(value, "["):
		return `; text with a " in it goes between ''' and '''`
	case isKey && value != "" && !strings.ContainsAny(value, `"'[`):
		return "; text goes in quotes, and true and false are in small letters"
	}
	return ""
}

func (t table) has(key string) bool { return t.values[key] != nil }

// line is the key's, or the table's if it has no such key.
func (t table) line(key string) int {
	if p := t.place.keys[key]; p != nil {
		return p.line
	}
	return t.place.line
}

func (t table) refuse(key, format string, args ...any) {
	t.refuseAt(t.line(key), format, args...)
}

func (t table) refuseAt(line int, format string, args ...any) {
	*t.mistakes = append(*t.mistakes, Mistake{Line: line, Message: fmt.Sprintf(format, args...)})
}

// allow refuses every other key. Of those that belong elsewhere, it says where.
func (t table) allow(known, elsewhere []string, where string) {
	for _, key := range slices.Sorted(maps.Keys(t.values)) {
		switch meant := suggest.Likely(key, known); {
		case slices.Contains(known, key):
		case slices.Contains(elsewhere, key):
			t.refuse(key, "%s belongs %s", key, where)
		case meant != "":
			t.refuse(key, "unknown key %q; did you mean %q?", key, meant)
		default:
			t.refuse(key, "unknown key %q; the keys here are %s", key, strings.Join(known, ", "))
		}
	}
}

// value gives the zero value and false for a key that is missing or of another type.
func value[T any](t table, key, wanted string) (T, bool) {
	v, ok := t.values[key].(T)
	if !ok && t.has(key) {
		t.refuse(key, "%s must be %s", key, wanted)
	}
	return v, ok
}

func (t table) text(key string) string {
	text, _ := value[string](t, key, "text in quotes")
	return strings.TrimSpace(text)
}

// sentence is text on one line, however it was wrapped.
func (t table) sentence(key string) string { return strings.Join(strings.Fields(t.text(key)), " ") }

func (t table) flag(key string) bool {
	flag, _ := value[bool](t, key, "true or false, without quotes")
	return flag
}

func (t table) words(key, example string) (words []string) {
	wanted := "a list of words in quotes, such as " + example
	items, isList := value[[]any](t, key, wanted)
	for _, item := range items {
		if word, _ := item.(string); strings.TrimSpace(word) != "" {
			words = append(words, strings.TrimSpace(word))
		}
	}
	if isList && (len(words) == 0 || len(words) < len(items)) {
		t.refuse(key, "%s must be %s", key, wanted)
	}
	return words
}

func (t table) tables(key string) (tables []table) {
	wanted := fmt.Sprintf("written [[%s]], with two brackets, above each one", key)
	items, _ := value[[]any](t, key, wanted)
	for i, item := range items {
		values, ok := item.(map[string]any)
		if !ok {
			t.refuse(key, "%s must be %s", key, wanted)
			return nil
		}
		tables = append(tables, table{values, t.place.keys[key].items[i], t.mistakes})
	}
	return tables
}

// lineWithin gives the file's line for a line of a key's text, on which there is a fragment.
func (t table) lineWithin(key string, line int, fragment string) int {
	p, text := t.place.keys[key], t.values[key].(string)
	if strings.HasPrefix(strings.TrimLeft(p.raw, `"'`), "\n") { // TOML drops a line end just after the quotes
		line, text = line+1, "\n"+text
	}
	if strings.Count(p.raw, "\n") == strings.Count(text, "\n") && !strings.Contains(text, "\r") {
		return p.line + line - 1
	}
	// Escapes have added or joined lines.
	return p.line + strings.Count(p.raw[:max(strings.Index(p.raw, fragment), 0)], "\n")
}
