package assist

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"bitcade/internal/program"
	"bitcade/internal/support/hal"
	"bitcade/internal/support/picture"
)

// A goMember is a name in package microbit or in one of its types.
type goMember struct {
	Completion
	kind string // the type of a field
}

// goAPI has the members of each type, and under "microbit" those of the package. The help is from their comments.
var goAPI = sync.OnceValue(func() map[string][]goMember {
	members := map[string][]goMember{}
	add := func(owner string, name *ast.Ident, signature, help, kind string) {
		if name.IsExported() {
			members[owner] = append(members[owner], goMember{Completion{Name: name.Name, Signature: signature, Help: help}, kind})
		}
	}
	names, _ := fs.Glob(hal.MicrobitSource, "*.go") // the files are embedded, and compile
	for _, name := range names {
		source, _ := fs.ReadFile(hal.MicrobitSource, name)
		file, _ := parser.ParseFile(token.NewFileSet(), name, source, parser.ParseComments|parser.SkipObjectResolution)
		comment := ""
		ast.Inspect(file, func(n ast.Node) bool {
			switch n := n.(type) {
			case *ast.FuncDecl:
				if n.Recv != nil {
					owner := strings.TrimPrefix(types.ExprString(n.Recv.List[0].Type), "*")
					add(owner, n.Name, strings.TrimPrefix(types.ExprString(n.Type), "func"), firstSentence(n.Doc), "")
				}
				return false
			case *ast.GenDecl:
				comment = firstSentence(n.Doc)
			case *ast.ValueSpec:
				add("microbit", n.Names[0], "", cmp.Or(firstSentence(n.Comment), wordsFor(n.Names[0].Name)), "")
			case *ast.TypeSpec:
				add("microbit", n.Name, "", comment, "")
				if fields, ok := n.Type.(*ast.StructType); ok {
					for _, field := range fields.Fields.List {
						for _, name := range field.Names {
							add(n.Name.Name, name, "", "", types.ExprString(field.Type))
						}
					}
				}
			}
			return true
		})
	}
	for i, field := range members["Board"] {
		members["Board"][i].Help = cmp.Or(field.Help, memberOf(members["microbit"], field.kind).Help)
	}
	return members
})

func memberOf(members []goMember, name string) goMember {
	if i := slices.IndexFunc(members, func(m goMember) bool { return m.Name == name }); i >= 0 {
		return members[i]
	}
	return goMember{}
}

func firstSentence(comment *ast.CommentGroup) string {
	text := strings.Join(strings.Fields(comment.Text()), " ")
	if sentence, _, cut := strings.Cut(text, ". "); cut {
		return sentence + "."
	}
	return text
}

func wordsFor(image string) string {
	for _, p := range picture.BuiltIns {
		if strings.EqualFold(strings.ReplaceAll(p.Name, "_", ""), image) {
			return p.Words + "."
		}
	}
	return ""
}

// completeGo goes by the words of the source and not by its types, so that it is quick and needs nothing to compile.
func completeGo(files []program.File, before, word string) (list []Completion) {
	typed, isCode := goWords(before + "_")
	if !isCode {
		return nil
	}
	var all []string
	for _, f := range files {
		if path.Ext(f.Name) == ".go" {
			words, _ := goWords(string(f.Data))
			all = append(all, words...)
		}
	}
	if dot := len(typed) - 2; dot > 0 && typed[dot] == "." {
		for _, member := range goAPI()[goKinds(all).of(typed[dot-1])] {
			list = append(list, member.Completion)
		}
		if list != nil {
			return list
		}
	}
	for i, name := range all {
		if token.IsIdentifier(name) || token.IsKeyword(name) {
			if isMember := i > 0 && all[i-1] == "."; name != word && isMember == strings.HasSuffix(before, ".") {
				list = append(list, Completion{Name: name})
			}
		}
	}
	return list
}

// goWords gives the tokens, and whether the source ends in a name.
func goWords(source string) (words []string, endsInName bool) {
	var s scanner.Scanner
	file := token.NewFileSet().AddFile("", -1, len(source))
	s.Init(file, []byte(source), nil, 0)
	for {
		at, kind, text := s.Scan()
		if kind == token.EOF {
			return words, endsInName
		}
		if text != "\n" {
			words = append(words, cmp.Or(text, kind.String()))
			endsInName = kind == token.IDENT && file.Offset(at)+len(text) == len(source)
		}
	}
}

// kinds has the type in package microbit of each variable, parameter or field that has one.
type kinds map[string]string

func (k kinds) of(name string) string {
	if name == "microbit" {
		return name
	}
	return cmp.Or(k[name], memberOf(goAPI()["Board"], name).kind)
}

// goKinds knows the likes of `b *microbit.Board` and `screen := b.Display`.
func goKinds(words []string) kinds {
	k := kinds{}
	at := func(i int) string {
		if i >= len(words) {
			return ""
		}
		return words[i]
	}
	for i, name := range words {
		next := i + 1
		if at(next) == "*" {
			next++
		}
		switch {
		case at(next) == "microbit" && at(next+1) == ".":
			k[name] = at(next + 2)
		case at(next) == ":=":
			for next++; at(next+1) == "."; {
				next += 2
			}
			if kind := k.of(at(next)); kind != "" {
				k[name] = kind
			}
		}
	}
	return k
}
