package translator_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"testing"
)

// TestGeneratedConstructsPrintTheSameAsUnderGo puts the constructs that are lowered inside one another, with random operands.
// The programs take the steps in turn, so that the default number has each of them.
func TestGeneratedConstructsPrintTheSameAsUnderGo(t *testing.T) {
	const stepsEach = 3
	var programs []sample
	for seed := range *generated {
		g, body := generator{rand.New(rand.NewPCG(uint64(seed), 2))}, ""
		for i := range stepsEach {
			step := constructSteps[(seed+i*12+i*(seed/12))%len(constructSteps)]
			body += g.construct(fmt.Sprintf(g.oneOf(constructFrames...), step) + "\n")
		}
		programs = append(programs, sample{fmt.Sprint("seed ", seed), completed(constructStart + body + "fmt.Println(n, m, s, c.n)\n}\n")})
	}
	wantSameAsGo(t, programs)
}

// Only what a program reaches is translated, so that most fit a V1.
const constructStart = `
type valuer interface{ value() int }
type level int
type counter struct{ n int }
type pair[T any] struct{ A, B T }
type stack []int
type oops struct{ code int }

func (l level) value() int      { return int(l) * 2 }
func (l level) String() string  { return "L" + strconv.Itoa(int(l)) }
func (l *level) raise(by int)   { *l += level(by) }
func (c *counter) value() int   { c.n++; return c.n }
func (c counter) peek() int     { return c.n }
func (p *pair[T]) swap()        { p.A, p.B = p.B, p.A }
func (s *stack) push(n int)     { *s = append(*s, n) }
func (o oops) Error() string    { return "oops" + strconv.Itoa(o.code) }

var errLow = errors.New("low")

func check(n int) error {
	if n < 0 {
		return errLow
	} else if n%2 == 0 {
		return oops{n}
	}
	return nil
}

func pick[T any](first bool, a, b T) T {
	if first {
		return a
	}
	return b
}

func sum[T ~int | ~int8 | ~float64](items ...T) (total T) {
	for _, item := range items {
		total += item
	}
	return total
}

func doubled(n int) (result int) {
	defer func() { result *= 2 }()
	return n + 1
}

func add(to *int, n int) int { *to += n; return *to }

func upTo(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < n%5 && yield(i); i++ {
		}
	}
}

func Play(*microbit.Board) {
	n, m, s, c := 3, -4, []int{5, -1, 2}, counter{1}
`

var constructFrames = []string{
	"{ %s }", "{ %s }", "for range 2 { %s }", "func() { %s }()", "func() { defer func() { %s }(); n++ }()", "for i := range upTo(2) { n += i; { %s } }",
}

// In these, N stands for a number, F for a float that a board holds exactly, V for a valuer, X for anything and R for a place with a number in it.
var constructSteps = []string{
	"v := V; n = v.value() + v.value()",
	"switch x := X.(type) { case nil: m++; case int: n = x; case level, string: fmt.Println(x); case valuer: n = x.value(); default: m-- }",
	"v, ok := X.(valuer); if l, is := v.(level); ok && is { n = int(l) }; fmt.Println(ok)",
	"x, y := X, X; fmt.Println(x == y, x == nil, y != any(n))",
	"if err := check(N); err != nil { fmt.Println(err, err == errLow) }",
	`if err := check(N); err != nil { err = fmt.Errorf("at %d: %w", n, err); fmt.Println(err, errors.Is(err, errLow)) }`,
	"var o oops; found := errors.As(check(N), &o); fmt.Println(found, o.code)",
	"f, g := c.peek, c.value; c.n += N; n = f(); m = g()",
	"f, g := V.value, level.value; n = f() + g(level(m))",
	"defer fmt.Println(N, c); c.n++",
	"n = doubled(N)",
	"for i := range 3 { if i != n%3 { defer func() { fmt.Println(i, m) }() } }",
	"fmt.Println(pick(N > 0, F, F), pick(N > 0, c, counter{}), sum(int8(N), 100, 27))",
	"p := pair[[1]int]{[1]int{N}, [1]int{N}}; q := p; p.swap(); p.A[0]++; fmt.Println(p, q)",
	"x := F; x += F * 2; n = int(x); fmt.Println(x, x/4 < F, min(x, F), sum(x, F))",
	`fmt.Printf("%.1f %6.2f %v\n", F, F, F/float64(n-n))`,
	"x := F; fmt.Println(math.Floor(x), math.Ceil(x), math.Round(x), math.Abs(x), math.Sqrt(x*x), math.Mod(x, 2))",
	"k := N&7 + 1; r, p := rand.Intn(k), rand.Perm(k); slices.Sort(p); fmt.Println(0 <= r && r < k, p, rand.Float64() < 1)",
	"s = append(s, N); sort.Slice(s, func(i, j int) bool { return s[i]%3 < s[j]%3 })",
	"s = append(s, N, N); sort.Ints(s[1:]); m = sort.SearchInts(s[1:], n)",
	"t := []counter{{N}, {N}, c}; slices.SortFunc(t, func(a, b counter) int { return cmp.Compare(b.n, a.n) }); fmt.Println(t)",
	"d := time.Duration(N) * 700 * time.Millisecond; n = int(d / time.Second); m = int(d.Milliseconds()); fmt.Println(s[n&1], d.Round(time.Second) > d)",
	"fmt.Println(time.Duration(N) * 250 * time.Millisecond)",
	"var t []int; if N > 0 { t = s[:N&1] }; fmt.Println(t == nil, len(t))",
	"t := s[1:]; t[0] = N; s[2]++; fmt.Println(t)",
	"m = add(&R, N); n += add(&R, 1)",
	"p, q := &R, &R; *p += N; *q *= 2; p = q; *p++",
	"l, t := level(N), stack{}; l.raise(N); t.push(l.value()); t.push(N); fmt.Println(l, t)",
	"var p *int; if N > 0 { p = new(N) }; if p != nil { n = *p }",
	"for i := range upTo(N) { if i == 1 { continue }; if n += i; n > 5 { break } }",
	"n = func() int { for i := range upTo(4) { for j := range upTo(N) { if i+j == 3 { return j } } }; return -1 }()",
	"for i, v := range slices.Backward(s) { s[i] = v + N }",
	"fmt.Println([]level{level(N), 1}, pair[level]{2, level(N)}, struct{ l level }{level(N)})",
	`fmt.Printf("%+v %T %04b\n", pair[counter]{c, counter{N}}, X, N)`,
	"fmt.Println(map[int]level{N: 1, 100: level(N)})",
	"p, q := &counter{N}, &counter{N}; seen := map[*counter]int{p: 1}; seen[q] += 2; seen[p]++; n = seen[p] + len(seen)",
}

var (
	operand  = regexp.MustCompile(`\b[NFVXR]\b`)
	operands = map[string][]string{
		"N": {"n", "m", "c.n", "s[1]", "(n - m)", "len(s)", "(N % 7)", "(N + 2)", "(-m)"},
		"F": {"float64(N)", "(float64(N) / 4)", "(0.5 * float64(N))", "(F - 1.25)"},
		"V": {"valuer(level(N))", "valuer(&c)", "valuer(&counter{N})"},
		"X": {"any(nil)", "any(N)", "any(N)", "any(level(N))", `any("a")`, "any(c)", "any(F)"},
		"R": {"n", "m", "c.n", "s[0]", "s[n&1]"},
	}
)

func (g generator) construct(text string) string {
	return operand.ReplaceAllStringFunc(text, func(letter string) string { return g.construct(g.oneOf(operands[letter]...)) })
}
