package asgo

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"bitcade/internal/micropython/syntax"
	"bitcade/internal/translator/symbols"
	"bitcade/sim"
)

// value gives the structs, fields and functions in a repr their Go names. A struct that
// is packed as [1, 2] and one that is the object Ship(x=1, y=2) both become ship(x=1, y=2).
// What does not look as its type would have it, such as None, stays as it is.
func (g Game) value(repr string, t *symbols.Type) string {
	if name, ok := strings.CutPrefix(repr, "<function "); ok && t.IsFunction {
		return "<function " + cmp.Or(g.Functions[strings.TrimSuffix(name, ">")], "literal") + ">"
	}
	if t.Name == "" && t.Element == nil && t.Variants == nil {
		return repr
	}
	hasItems, items := itemsOf(repr)
	switch {
	case !hasItems:
		return repr
	case t.Variants != nil:
		return g.dynamic(items, t)
	case t.IsWindow:
		if items = inWindow(items); items == nil {
			return "None"
		}
	case t.Name != "":
		return t.Name + "(" + strings.Join(g.fields(items, t), ", ") + ")"
	}
	if t.IsSlot {
		return g.value(append(items, item{value: "None"})[0].value, t.Element)
	}
	texts := make([]string, len(items))
	for i, it := range items {
		if texts[i] = g.value(it.value, t.Element); t.Key != nil && it.label != "" {
			texts[i] = g.value(it.label, t.Key) + ": " + texts[i]
		}
	}
	if t.Key != nil {
		return "{" + strings.Join(texts, ", ") + "}"
	}
	return "[" + strings.Join(texts, ", ") + "]"
}

// dynamic gives what an interface holds.
func (g Game) dynamic(pair []item, t *symbols.Type) string {
	if len(pair) < 2 {
		return sim.NotKnown
	}
	return g.value(pair[1].value, cmp.Or(t.Variants[strings.Trim(pair[0].value, `'"`)], &symbols.Type{}))
}

// inWindow picks a slice's elements from the list that it is a window on. It gives nil for a nil slice.
func inWindow(attributes []item) []item {
	values := map[string]string{}
	for _, attribute := range attributes {
		values[attribute.label] = attribute.value
	}
	if values["items"] == "None" {
		return nil
	}
	start, startErr := strconv.Atoi(values["start"])
	size, sizeErr := strconv.Atoi(values["size"])
	_, list := itemsOf(values["items"])
	if startErr != nil || sizeErr != nil || start < 0 || size < 0 || start > len(list) {
		return []item{{value: "…"}}
	}
	return append([]item{}, list[start:min(start+size, len(list))]...)
}

// fields come in Go's order. An object has them by name, and a list by place.
func (g Game) fields(items []item, t *symbols.Type) (texts []string) {
	for i, field := range t.Fields {
		if len(items) > 0 && items[0].label != "" {
			i = slices.IndexFunc(items, func(it item) bool { return it.label == field.Python })
		}
		if i >= 0 && i < len(items) {
			texts = append(texts, field.Name+"="+g.value(items[i].value, field.Type))
		}
	}
	if len(texts) < len(t.Fields) {
		texts = append(texts, "…")
	}
	return texts
}

// An item is an element, an attribute with its name, or a value with its key.
type item struct{ label, value string }

// itemsOf takes apart what is in the outermost brackets. It reports whether there are any.
func itemsOf(repr string) (isOpen bool, items []item) {
	start, label := 0, ""
	for t := range syntax.Tokens(repr) {
		end := t.Offset + len(t.Text)
		switch {
		case t.Kind != syntax.Sign:
		case t.Depth == 0 && !isOpen && strings.Contains("([{", t.Text):
			isOpen, start = true, end
		case t.Depth == 1 && (t.Text == "=" || t.Text == ":"):
			label, start = strings.TrimSpace(repr[start:t.Offset]), end
		case t.Depth == 1 && t.Text == "," || t.Depth == 0 && isOpen:
			if value := strings.TrimSpace(repr[start:t.Offset]); value != "" {
				items = append(items, item{label, value})
			}
			start, label = end, ""
		}
	}
	return isOpen, items
}
