package translator_test

import (
	"context"
	"errors"
	"maps"
	"regexp"
	goruntime "runtime"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"bitcade/internal/translator"
)

// A monster is a program that grows with a count: «…» is repeated, with # counting from 1 and @ one behind,
// ‹…› inside that is repeated too, and N is the count. Without limits, each would take work out of all proportion.
var monsters = map[string]string{
	"structs of structs":    `type t0 struct{a int}; «type t# struct{a, b t@};» func Play(b *microbit.Board) { var x tN; y := x; y = y; if x == y { b.Print("a") } }`,
	"local structs":         `type t0 struct{a int}; «type t# struct{a, b t@};» var x tN; fmt.Println(x)`,
	"shadowed structs":      `type t struct{a int}; «{ type u struct{a, b t}; { type t struct{a, b u};» var x t; fmt.Println(x); «}}»`,
	"structs by pointer":    `type t0 struct{a int}; «type t@x struct{p *t#; a, b t@}; type t# struct{p *t@x; a, b t@x};» func Play(b *microbit.Board) { var x tN; _ = x == x }`,
	"nameless structs":      `var x «struct{a, b »int«}»; y := x; fmt.Println(x == y)`,
	"aliases":               `type a0 = int; type b0 = int; «type a# = func(a@, a@); type b# = func(b@, b@);» func Play(b *microbit.Board) { var x aN; var y bN = x; _ = y }`,
	"chain of types":        `type t0 struct{a int}; «type t# struct{a t@};» var x tN; y := x; fmt.Println(x, y)`,
	"embedded pointers":     `type t0 struct{a int}; «type t# struct{*t@};» func Play(b *microbit.Board) { var x tN; «x.a++;» }`,
	"wide struct":           `type t struct{ «f#,»z int }; func Play(b *microbit.Board) { var x, y t; «x = y; y.f#++;» fmt.Println(x) }`,
	"copies of a struct":    `type p struct{a, b, c, d []int}; type q struct{a, b, c, d p}; type r struct{a, b, c, d q}; type t struct{a, b, c, d r}; func Play(b *microbit.Board) { var x, y t; x.a.a.a.a = nil; «fmt.Print(x, t{}); y = t{};» _ = y }`,
	"many types":            `«var v# struct{f# int}; v#.f#++;»`,
	"interface":             `type i interface{ «m#();» }; type j interface{ «m#();» }; func f(x i, y j) { «x = y;» }; func Play(b *microbit.Board) {}`,
	"arrays of arrays":      `var x «[2]»int; y := x; fmt.Println(x == y)`,
	"empty arrays":          `type t0 [0]int; «type t# [1]struct{a, b t@};» var x tN; fmt.Println(x)`,
	"sparse literals":       `«fmt.Print([]int{16000: #});»`,
	"long literal":          `for _, n := range []int{«#,1,2,3,»} { b.Sleep(n) }`,
	"strings":               `const s0 = "x"; «const s# = s@ + s@;» func Play(b *microbit.Board) { b.Print(sN) }`,
	"strings backwards":     `«const s@ = s# + s#;» const sN = string(rune(65)); func Play(b *microbit.Board) { b.Print(s0) }`,
	"shadowed strings":      `const s = microbit.Heart; «{ const s = s + s;» b.Print(string(s)); «}»`,
	"uses of a string":      `const s = "«0123456789»"; «b.Print(s + "#");»`,
	"repeated constant":     `const ( c = max(«#,»1); «c#;» ); func Play(b *microbit.Board) { b.Sleep(c) }`,
	"chain of constants":    `«const c@ = c# + 1;» const cN = 1; func Play(b *microbit.Board) { b.Sleep(c0) }`,
	"exponents":             `«_ = 1e6000000# + 1 > 2;»`,
	"squares":               `const f0 = 1e300; «const f# = f@ * f@;» func Play(b *microbit.Board) { _ = fN + 1 > 2 }`,
	"variables of one type": `var «v#,»z struct{ «f# int;» }; func Play(b *microbit.Board) {}`,
	"generic types":         `type p[T any] struct{a, b T}; var x «p[»int«]»; func Play(b *microbit.Board) {}`,
	"generics of generics":  `type g0[T any] struct{a, b T}; «type g#[T any] struct{a g@[g@[T]]};» var x gN[int]; func Play(b *microbit.Board) {}`,
	"generic calls":         `func f[T any](x T) (y struct{a, b T}) { return }; func Play(b *microbit.Board) { x0 := 1; «x# := f(x@);» _ = xN }`,
	"generic pairs":         `type p[A, B any] struct{}; func f[A, B any](A, B) (y p[A, B]) { return }; func Play(b *microbit.Board) { x0 := 1; «x# := f(x@, x@);» _ = xN }`,
	"generic fields":        `type p[T any] struct{ n *p[struct{a, b T}] }; func Play(b *microbit.Board) { var x p[int]; _ = x«.n» }`,
	"generic methods":       `type p[T any] struct{}; func (p[T]) m() (y p[func(T, T)]) { return }; func Play(b *microbit.Board) { var x p[int]; _ = x«.m()» }`,
	"instances":             `func f0[T any](x T) {}; «func f#[T any](x T) { f@([1]T{x}); f@([2]T{x}) };» func Play(b *microbit.Board) { fN(1) }`,
	"doubling instances":    `func f0[T any](x T) {}; «func f#[T any](x T) { f@(struct{a, b T}{}) };» func Play(b *microbit.Board) { fN(1) }`,
	"long instances":        `func f[T any](x T) { «x = x;» }; func Play(b *microbit.Board) { «f([#]int{});» }`,
	"generic owners":        `type p[T any] struct{}; «func (x p[T]) m#() { x.m@() };» func (p[T]) m0() {}; func Play(b *microbit.Board) { «p[[#]int]{}.mN();» }`,
	"many variants":         `var x any; «x = [#]int{}; _, _ = x.(interface{ m#() }); _ = x == x;»`,
	"many interfaces":       `«type t# int; func (t#) m() {}; type i# interface{ m() };» func Play(b *microbit.Board) { «i#(t#(0)).m();» }`,
	"nested defers":         `«defer func() (n int) { defer b.Sleep(n); if n > 0 { defer b.Sleep(n) };» «return 1 }();»`,
	"nested iterators":      `func f(yield func() bool) { yield() }; func Play(b *microbit.Board) { «for range f { if b.Load("n") > # { return };» «}» }`,
	"pointers to pointers":  `p0 := 1; «p# := &p@;» _ = «*»pN`,
	"printed types":         `type t0 map[int]any; «type t# struct{A, b []t@};» fmt.Printf("%+v", tN{})`,
	"local types":           `type t0 int; «type t# struct{ a *t@ };» _ = any(tN{})`,
	"chain of windows":      `«var s# [][#]int;» «_ = s# == nil; s# = append(s#, s#...);»`,
	"brackets":              `b.Sleep(«(((»1«)))»)`,
	"signs":                 `b.Sleep(«^^^^^^^^»1)`,
	"else ifs":              `n := b.Load("n"); «if n == # { n++ } else »{}`,
	"fields of fields":      `type t struct{n *t; x int}; p := &t{}; p«.n».x++`,
	"deep sums":             `n := b.Load("n"); «n = ‹n + ›1;»`,
	"deep calls":            `func f(n int) int { g++; return n }; var g int; func Play(b *microbit.Board) { «g = ‹f(›g‹)›;» }`,
	"nested loops":          `n := 0; «for i := 0; i < n; i++ { n++;» «}»`,
	"nested closures":       `n := 0; «for ; n < 9; func() {» n++ «}() { continue; continue };»`,
	"fallthroughs":          `n := b.Load("n"); switch n { «case #: n++; fallthrough;» default: }`,
	"nested fallthroughs":   `n := b.Load("n"); «switch n { case 0: fallthrough; case 1: fallthrough; default:» n++ «}»`,
	"many cases":            `n := b.Load("n"); «v# := #; _ = v#;» switch n { «case #:;» }`,
	"many variables":        `«v# := #; if v# > 1 { v#++ };»`,
	"deep scopes":           `var «v#,»z []int; ‹{› «_ = len(v#);» _ = z ‹}›`,
	"one name":              `«{ v := #; func() { v++ }() };»`,
	"many targets":          `var «v#,»z int; «v#,»z = «z,»1; _ = []int{«v#,»}`,
	"many temporaries":      `var g int; func f() int { g++; return g }; func Play(b *microbit.Board) { _ = []int{g, «f(),f(),»} }`,
	"slow bounds":           `var «v@,»vN int; for { «v@ = v# + 1;» vN++; b.Sleep(v0 / 2) }`,
	"chain of calls":        `«var g# int; func f@(n int) int { g#++; return f#(n) + 1 };» func fN(n int) int { return n }; func Play(b *microbit.Board) { f0(1) }`,
	"tangle of calls":       `«func f#() { f1(); fN(); f@() };» func f0() { «f#();» }; func Play(b *microbit.Board) { f0() }`,
	"tangle of variables":   `«var a# = f(); const c# = 1;» func f() int { return max(«c#,»1) }; func Play(b *microbit.Board) {}`,
	"function values":       `var f func(s []int) []int; var s []int; «f = func(s []int) []int { return f(s) }; s = f(s);»`,
	"loans":                 `s0 := []int{1}; «s# := s@[1:]; s#[0]++;» «b.Sleep(s#[0]);»`,
	"loans for good":        `var s, t []int; func Play(b *microbit.Board) { «t = s; s = append(s, #); s[0]++;» }`,
	"pointers":              `type t struct{a int}; var x t; «p# := &x; x = t{};» «p#.a++;»`,
	"comments":              `n := 1; «/* aB cD eF */ n++;»`,
	"mistakes":              "type t struct{ «f#,»z int }; var x t; «x.g#++; b = x\n»",
	"undefined names":       "«u#()\n»",
	"long name":             `«a» := 1; _ = «a»`,
	"refusals":              "«go b.Sleep(#)\n»",
}

var (
	repeated = regexp.MustCompile(`(?s)«.*?»`)
	inner    = regexp.MustCompile(`‹.*?›`)
)

func grown(monster string, count int) []translator.File {
	monster = inner.ReplaceAllStringFunc(monster, func(part string) string { return strings.Repeat(strings.Trim(part, "‹›"), min(count, 90)) })
	source := repeated.ReplaceAllStringFunc(strings.ReplaceAll(monster, "N", strconv.Itoa(count)), func(part string) string {
		var text strings.Builder
		for i := 1; i <= count && text.Len() <= 64<<10; i++ {
			text.WriteString(strings.ReplaceAll(strings.ReplaceAll(strings.Trim(part, "«»"), "#", strconv.Itoa(i)), "@", strconv.Itoa(i-1)))
		}
		return text.String()
	})
	return sample{source: completed(strings.Replace(source, "func ", "\nfunc ", 1))}.files()
}

// wantBounded counts all that a translation allocates, which stands in for its time and is several times what it holds at once.
func wantBounded(t *testing.T, files []translator.File) (refusals translator.Errors) {
	t.Helper()
	const most = 700 << 20
	var before, after goruntime.MemStats
	goruntime.ReadMemStats(&before)
	translation, err := translator.Translate(t.Context(), files, "")
	goruntime.ReadMemStats(&after)
	if allocated := after.TotalAlloc - before.TotalAlloc; allocated > most {
		t.Errorf("allocated %d MB", allocated>>20)
	}
	if translation == nil && (!errors.As(err, &refusals) || err.Error() == "") {
		t.Errorf("neither translated nor refused: %v\n%.2000s", err, files[0].Data)
	}
	return refusals
}

func FuzzWorkIsBounded(f *testing.F) {
	names := slices.Sorted(maps.Keys(monsters))
	for i := range names {
		f.Add(uint8(i), uint16(28))
	}
	f.Fuzz(func(t *testing.T, which uint8, count uint16) {
		wantBounded(t, grown(monsters[names[int(which)%len(names)]], int(count%8192)))
	})
}

func TestEachLimitHasAPlaceAndAWayForward(t *testing.T) {
	for _, limit := range []struct {
		monster string
		count   int
		problem string
	}{
		{"structs of structs", 24, "over 4096 parts"},
		{"strings", 28, "over 4096 parts"},
		{"exponents", 1, "over 4096 parts"},
		{"repeated constant", 1000, "too long to have something as big"},
		{"chain of constants", 900, "too long a chain"},
		{"generic calls", 28, "each use of f"},
		{"generic fields", 1, "several type parameters"},
		{"instances", 28, "with its generic code and interfaces written out"},
		{"doubling instances", 28, "over 4096 bytes long"},
		{"signs", 7000, "nested too deeply"},
		{"tangle of calls", 1200, "over 1000 names"},
		{"tangle of calls", 400, "too intricate"},
		{"slow bounds", 900, "too intricate"},
		{"nested fallthroughs", 28, "over 100000 words"},
		{"refusals", 300, "more than 200"},
		{"undefined names", 2000, "too many mistakes"},
		{"long name", 300, "over 255 bytes"},
	} {
		t.Run(limit.monster, func(t *testing.T) {
			refusals := wantBounded(t, grown(monsters[limit.monster], limit.count))
			if len(refusals) == 0 {
				t.Fatal("not refused")
			}
			if last := refusals[len(refusals)-1]; !strings.Contains(last.Problem, limit.problem) || !last.Pos.IsValid() || last.Advice == "" {
				t.Errorf("wanted %q, got %v", limit.problem, last)
			}
		})
	}
}

func TestLimitsAreAboveWhatABoardHolds(t *testing.T) {
	for monster, count := range map[string]int{
		"chain of calls": 60, "chain of constants": 200, "chain of types": 12, "structs of structs": 6, "strings": 8, "wide struct": 60,
		"long literal": 1500, "many variables": 100, "many cases": 150, "else ifs": 90, "comments": 300, "generic calls": 3,
		"instances": 4, "long instances": 20, "many interfaces": 20, "many variants": 20, "nested defers": 5,
	} {
		if refusals := wantBounded(t, grown(monsters[monster], count)); refusals != nil {
			t.Errorf("%s, %d times: %v", monster, count, refusals)
		}
	}
}

// impatient is cancelled when it has been asked often enough.
type impatient struct {
	context.Context
	cancel   func()
	patience atomic.Int32
}

func (c *impatient) Err() error {
	if c.patience.Add(-1) == 0 {
		c.cancel()
	}
	return c.Context.Err()
}

func TestCancellingEndsTheWork(t *testing.T) {
	for _, patience := range []int32{1, 20, 300} {
		ctx := &impatient{}
		ctx.patience.Store(patience)
		synctest.Test(t, func(t *testing.T) { // which waits for the translation's goroutine
			ctx.Context, ctx.cancel = context.WithCancel(t.Context())
			if _, err := translator.Translate(ctx, grown(monsters["slow bounds"], 900), ""); !errors.Is(err, context.Canceled) {
				t.Errorf("got %v", err)
			}
		})
		if asked := -ctx.patience.Load(); asked > 2 {
			t.Errorf("the work went on for %d more checks", asked)
		}
	}
}
