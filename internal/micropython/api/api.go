// Package api knows the names that MicroPython has on each board, with a line of help for each.
package api

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"bitcade/internal/emulator/model"
	"bitcade/internal/support/picture"
)

// Releases is a set of MicroPython's releases.
type Releases uint8

// The releases.
const (
	OldV1 Releases = 1 << iota // 1.0.1
	V1                         // 1.1.1
	V2                         // 2.1.2
	All   = OldV1 | V1 | V2
)

// For gives the newest release for a board. With no board it is the V2's.
func For(board model.Board) Releases {
	if board == model.V1 {
		return V1
	}
	return V2
}

// An Entry is a module, or a member of a module or a type.
type Entry struct {
	Name      string
	Signature string // a function's parameters in their brackets, as a def would have them; otherwise empty
	Help      string
	In        Releases
	Type      *Type // of the value or of the function's result, or nil if that is not known
}

// IsClass reports whether the entry is a function that also has the members of what it makes, as Image has.
func (e *Entry) IsClass() bool { return e.Signature != "" && e.Type != nil && e.Type.Name == e.Name }

// A Type is a module or a kind of object.
type Type struct {
	Name    string
	Members []*Entry // the commonest first
}

// Member gives the entry of that name in any release, or nil.
func (t *Type) Member(name string) *Entry {
	if i := slices.IndexFunc(t.Members, func(e *Entry) bool { return e.Name == name }); i >= 0 {
		return t.Members[i]
	}
	return nil
}

// Modules has a member for each module that can be imported.
func Modules() *Type { return table()[""] }

// Named gives a module, such as "builtins", or a type, such as "list".
func Named(name string) *Type { return table()[name] }

//go:embed names.txt
var names string

var table = sync.OnceValue(func() types {
	all := types{}
	var current *Type
	for line := range strings.Lines(names) {
		head, help, _ := strings.Cut(strings.TrimSpace(line), " | ")
		switch words := strings.Fields(head); {
		case len(words) == 0 || words[0] == "#":
		case line[0] == ' ':
			current.Members = append(current.Members, all.members(head, help)...)
		case words[0] == "module":
			current = all.module(words[1:], help)
		default:
			current = all.named(words[1])
			for _, base := range words[2:] {
				current.Members = append(current.Members, all[base].Members...)
			}
		}
	}
	for _, module := range all[""].Members {
		if len(module.Type.Members) == 0 {
			module.Type = nil
		}
	}
	var pictures []*Entry
	for _, p := range picture.BuiltIns {
		if all["Image"].Member(p.Name) == nil {
			pictures = append(pictures, &Entry{Name: p.Name, Help: p.Words + ".", In: All, Type: all["Image"]})
		}
	}
	all["Image"].Members = append(pictures, all["Image"].Members...)
	return all
})

type types map[string]*Type

func (all types) named(name string) *Type {
	if all[name] == nil {
		all[name] = &Type{Name: name}
	}
	return all[name]
}

func (all types) module(names []string, help string) (module *Type) {
	modules := all.named("")
	for _, name := range names {
		in, name := cutReleases(name)
		if module == nil {
			module = all.named(name)
		}
		modules.Members = append(modules.Members, &Entry{Name: name, Help: help, In: in, Type: module})
	}
	return module
}

func (all types) members(head, help string) (entries []*Entry) {
	in, head := cutReleases(head)
	head, result, hasType := strings.Cut(head, " -> ")
	names, _, _ := strings.Cut(head, "(")
	for name := range strings.SplitSeq(names, ", ") {
		e := &Entry{Name: name, Signature: head[len(names):], Help: help, In: in}
		if hasType {
			e.Type = all.named(result)
		}
		entries = append(entries, e)
	}
	return entries
}

func cutReleases(text string) (in Releases, rest string) {
	mark, rest, _ := strings.Cut(text, ":")
	if in = map[string]Releases{"v1": OldV1 | V1, "1.1": V1 | V2, "v2": V2}[mark]; in == 0 {
		return All, text
	}
	return in, strings.TrimSpace(rest)
}
