package parse

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"bitcade/internal/translator/collect"
	"bitcade/internal/translator/tree"
)

// go/types cannot be interrupted, and a few lines can keep it busy for hours: each type or string
// that is made of two of the one before doubles its work. So the source is weighed first, by reading
// it with each name of a type or a constant written out in full.
const (
	maxParts = 4096 // of one type or constant: its names, fields and operators, and each 16 bytes of text

	// go/types may compare or print the largest type at every node, and a node costs as much as nodeParts of that.
	maxChecking = 20_000_000
	nodeParts   = 100

	maxReading = 5 * maxDepth // nodes that are open at once, through all the names on the way
)

const genericAdvice = "Write the generic code out for the types that you use."

// An extent is the size of something that is written out in full.
type extent struct {
	parts  int
	copies int // of type parameters
}

// A definition is a constant, a type or a type parameter.
type definition struct {
	name     *ast.Ident
	value    ast.Expr      // nil for a type parameter
	spec     *ast.TypeSpec // of a type
	scope    *definition   // the last local one that its value can see
	previous *definition   // the local one before it
	isOpen   bool          // is being written out
}

type weigher struct {
	*loader
	global map[string]*definition
	scope  *definition

	reading, expanding int // nodes and names that are open
	written            int // nodes that go/types will check
	most               extent
	largest            ast.Node
	nesting            collect.Set[string] // generic functions that may give a type with several copies of their argument's
}

// weigh ends the translation if go/types might not come back from it soon. It returns the work that go/types may have.
func (l *loader) weigh() int {
	w := &weigher{loader: l, global: map[string]*definition{}, largest: l.src.Files[0].Name, nesting: collect.Set[string]{}}
	for _, declaration := range l.src.Declarations() {
		if group, ok := declaration.(*ast.GenDecl); ok {
			for _, d := range slices.Concat(definitionsIn(group)...) {
				w.global[d.name.Name] = cmp.Or(w.global[d.name.Name], d)
			}
		}
	}
	for _, declaration := range l.src.Declarations() {
		w.scope = nil
		w.weigh(declaration, true)
	}
	l.src.LargestType = w.most.parts
	for _, declaration := range l.src.Declarations() {
		for use := range tree.All[*ast.Ident](declaration) {
			if w.nesting[use.Name] {
				if w.most.parts *= w.most.copies; w.isTooMuch() {
					l.src.Stop(use, "each use of "+use.Name+" may make a bigger type, and there are too many", genericAdvice)
				}
			}
		}
	}
	return w.work()
}

// definitionsIn lists those of each line of a group. A constant with no value repeats the last one.
func definitionsIn(group *ast.GenDecl) (lines [][]*definition) {
	var values []ast.Expr
	for _, spec := range group.Specs {
		var line []*definition
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			line = append(line, &definition{name: spec.Name, value: spec.Type, spec: spec})
		case *ast.ValueSpec:
			if spec.Values != nil {
				values = spec.Values
			}
			for i, name := range spec.Names {
				if group.Tok == token.CONST && i < len(values) {
					line = append(line, &definition{name: name, value: values[i]})
				}
			}
		}
		lines = append(lines, line)
	}
	return lines
}

// weigh measures a type or a value, and goes through any other code.
// What is not inline lies behind a pointer or its like, where a defined type is no more than its name.
func (w *weigher) weigh(n ast.Node, inline bool) extent {
	w.src.Look(n)
	w.src.Spend(w.expanding) // go/types searches the open names at each
	if w.expanding == 0 {
		w.written++
	}
	if w.reading++; w.reading > maxReading {
		w.src.Stop(n, "this is defined by way of too long a chain of other names", "Give some of them their values directly.")
	}
	x := w.measure(n, inline)
	w.reading--
	if x.parts > maxParts || x.copies > maxParts {
		w.src.Stop(n, fmt.Sprintf("this is too big to translate: written out in full, it has over %d parts", maxParts),
			"Keep many things of one kind in an array or a slice, and make long text with strings.Repeat.")
	}
	if w.most.copies = max(w.most.copies, x.copies); x.parts > w.most.parts {
		w.most.parts, w.largest = x.parts, n
	}
	if w.isTooMuch() {
		w.src.Stop(w.largest, "the game is too long to have something as big as this in it",
			"Make the largest struct or constant smaller, and do not repeat a long one for each name of a group.")
	}
	return x
}

func (w *weigher) work() int { return w.written * (nodeParts + w.most.parts) }

func (w *weigher) isTooMuch() bool { return w.work() > maxChecking }

func (w *weigher) measure(n ast.Node, inline bool) (x extent) {
	switch n := n.(type) {
	case *ast.Ident:
		return w.named(n.Name, inline)
	case *ast.ParenExpr:
		return w.weigh(n.X, inline)
	case *ast.BasicLit:
		return extent{parts: partsOf(n)}
	case *ast.SelectorExpr:
		w.weigh(n.X, false)
		return extent{parts: 2} // the longest constant of a library is an image
	case *ast.Field:
		return w.field(n, inline)
	case *ast.IndexExpr, *ast.IndexListExpr:
		return w.instance(tree.OperandsOf(n.(ast.Expr)), inline)
	case *ast.InterfaceType: // each of its methods is searched for among another type's
		x = w.weigh(n.Methods, inline)
		return extent{1 + x.parts + x.parts*x.parts/64, x.copies}
	case *ast.StarExpr, *ast.MapType, *ast.ChanType, *ast.FuncType, *ast.Ellipsis:
		inline = false
	case *ast.ArrayType:
		inline = inline && n.Len != nil
	case *ast.GenDecl:
		w.define(n)
		return x
	case *ast.FuncDecl:
		w.enterFunction(n)
	case *ast.BlockStmt, *ast.CaseClause, *ast.CommClause:
		defer func(outer *definition) { w.scope = outer }(w.scope)
		inline = true
	}
	var total, most extent
	for _, child := range tree.ChildrenOf[ast.Node](n) {
		part := w.weigh(child, inline)
		total, most = extent{total.parts + part.parts, total.copies + part.copies}, part.orMore(most)
	}
	switch n.(type) {
	case ast.Stmt, *ast.FuncDecl, *ast.FuncLit, *ast.CompositeLit, *ast.CommentGroup:
		return x
	case *ast.CallExpr: // a conversion, min or max
		return most
	case *ast.BinaryExpr, *ast.UnaryExpr:
		if total.parts == 0 {
			return x
		}
	}
	return extent{total.parts + 1, total.copies}
}

func (x extent) orMore(y extent) extent {
	return extent{max(x.parts, y.parts), max(x.copies, y.copies)}
}

var exponentPattern = regexp.MustCompile(`(?:[eEpP][-+]?(\d+)i?)?$`)

// partsOf counts nothing for a whole number, which go/types keeps within 512 bits. Any other is as long as its exponent says.
func partsOf(literal *ast.BasicLit) int {
	switch literal.Kind {
	case token.INT, token.CHAR:
		return 0
	case token.STRING:
		return 1 + len(literal.Value)/16
	}
	exponent, _ := strconv.ParseUint(exponentPattern.FindStringSubmatch(strings.ReplaceAll(literal.Value, "_", ""))[1], 10, 24) // or the most
	return 1 + (len(literal.Value)+int(exponent))/16
}

func (w *weigher) field(field *ast.Field, inline bool) extent {
	t := field.Type
	if pointer, ok := t.(*ast.StarExpr); ok && field.Names == nil { // members are searched for behind it
		t = pointer.X
	}
	x, count := w.weigh(t, inline), max(len(field.Names), 1)
	if field.Tag != nil {
		x.parts += partsOf(field.Tag)
	}
	return extent{count * x.parts, count * x.copies}
}

// instance measures a generic type with its arguments. Of an element of a list it gives nothing.
func (w *weigher) instance(operands []ast.Expr, inline bool) extent {
	generic, most := w.weigh(operands[0], inline), extent{}
	for _, argument := range operands[1:] {
		most = most.orMore(w.weigh(argument, inline))
		// With that refused, only a call of a generic function can multiply a type that is not written down.
		if generic.copies > 0 && w.weigh(argument, false).copies > 1 {
			w.src.Stop(argument, "a type argument cannot be made of several type parameters", genericAdvice)
		}
	}
	return extent{generic.parts + generic.copies*most.parts, generic.copies * most.copies}
}

func (w *weigher) named(name string, inline bool) extent {
	d := w.scope
	for ; d != nil && d.name.Name != name; d = d.previous {
		w.src.Spend(1)
	}
	switch d = cmp.Or(d, w.global[name]); {
	case d == nil:
		return extent{parts: 1}
	case d.value == nil:
		return extent{1, 1}
	case d.spec != nil && (d.isOpen || !inline && !d.spec.Assign.IsValid()):
		return extent{1, d.spec.TypeParams.NumFields()}
	case d.isOpen:
		return extent{}
	}
	w.expanding++
	defer func() { w.expanding-- }()
	return w.writeOut(d, inline)
}

func (w *weigher) writeOut(d *definition, inline bool) extent {
	defer func(outer *definition) { w.scope, d.isOpen = outer, false }(w.scope)
	w.scope, d.isOpen = d.scope, true
	if d.spec == nil {
		return w.weigh(d.value, true)
	}
	if d.spec.TypeParams != nil {
		w.addParameters(d.spec.TypeParams)
		w.weigh(d.spec.TypeParams, false)
	}
	x := w.weigh(d.value, inline)
	return extent{x.parts + 1, max(x.copies, d.spec.TypeParams.NumFields())}
}

// define weighs a group of declarations, and brings it into scope if it is inside a function.
func (w *weigher) define(group *ast.GenDecl) {
	var t ast.Expr
	for i, line := range definitionsIn(group) {
		if spec, ok := group.Specs[i].(*ast.ValueSpec); ok {
			if spec.Type != nil || spec.Values != nil {
				t = spec.Type
			}
			for range spec.Names {
				if t != nil { // go/types checks it for each name
					w.weigh(t, true)
				}
			}
			for _, value := range spec.Values[min(len(line), len(spec.Values)):] {
				w.weigh(value, true)
			}
		}
		before := w.scope
		for _, d := range line {
			if d.scope = before; w.reading > 1 {
				d.previous, w.scope = w.scope, d
			}
			if d.spec != nil { // a type can see itself
				d.scope = w.scope
			}
			w.writeOut(d, true)
		}
	}
}

func (w *weigher) enterFunction(f *ast.FuncDecl) {
	if f.Recv != nil {
		for instance := range tree.All[ast.Expr](f.Recv) {
			if mayBeInstance(instance) {
				for _, parameter := range tree.OperandsOf(instance)[1:] {
					w.addParameters(parameter)
				}
			}
		}
	}
	if f.Type.TypeParams == nil {
		return
	}
	if w.addParameters(f.Type.TypeParams); f.Type.Results != nil {
		w.nesting[f.Name.Name] = w.nesting[f.Name.Name] || slices.ContainsFunc(f.Type.Results.List, func(result *ast.Field) bool {
			return w.weigh(result.Type, false).copies > 1 || tree.Contains(result.Type, mayBeInstance)
		})
	}
}

// addParameters brings one type parameter into scope, or a list of them.
func (w *weigher) addParameters(n ast.Node) {
	switch n := n.(type) {
	case *ast.Ident:
		w.scope = &definition{name: n, previous: w.scope}
	case *ast.FieldList:
		for _, field := range n.List {
			for _, name := range field.Names {
				w.addParameters(name)
			}
		}
	}
}

func mayBeInstance(e ast.Expr) bool {
	return tree.Is[*ast.IndexExpr](e) || tree.Is[*ast.IndexListExpr](e)
}
