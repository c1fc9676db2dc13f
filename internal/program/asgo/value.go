package asgo

import (
	"cmp"
	"slices"
	"strings"

	"bitcade/internal/micropython/syntax"
	"bitcade/internal/translator/symbols"
)

// value gives the structs, fields and functions in a repr their Go names. A struct that
// is packed as [1, 2] and one that is the object Ship(x=1, y=2) both become ship(x=1, y=2).
// What does not look as its type would have it, such as None, stays as it is.
func (g Game) value(repr string, t *symbols.Type) string {
	if name, ok := strings.CutPrefix(repr, "<function "); ok && t.IsFunction {
		return "<function " + cmp.Or(g.Functions[strings.TrimSuffix(name, ">")], "literal") + ">"
	}
	if t.Name == "" && t.Element == nil {
		return repr
	}
	hasItems, items := itemsOf(repr)
	switch {
	case !hasItems:
		return repr
	case t.Name != "":
		return t.Name + "(" + strings.Join(g.fields(items, t), ", ") + ")"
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
