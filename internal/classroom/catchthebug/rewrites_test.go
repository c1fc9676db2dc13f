package catchthebug

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"bitcade/internal/classroom/assignment"
)

var allRewrites = flag.Bool("rewrites", false, "try every rewrite on every labelled program, and not a sample")

// rewrites change a program in ways that should change no verdict.
var rewrites = []struct {
	name  string
	apply func(source string) string
}{
	{"other_dice", func(source string) string {
		source = regexp.MustCompile(`(random\.)?\brandint\(`).ReplaceAllString(source, "roll(")
		source = regexp.MustCompile(`random\.randrange\((0, *)?5\)`).ReplaceAllString(source, "roll(0, 4)")
		return afterImports(source, "import random\ndef roll(low, high):\n    return low + int(random.random() * (high - low + 1))\n")
	}},
	{"beep", func(source string) string {
		scoring := regexp.MustCompile(`(?m)^( +)(self\.)?score *(\+= *1|= *score *\+ *1).*\n`)
		return afterImports(scoring.ReplaceAllString(source, "$0${1}pitch(988, 60)\n"), "from music import pitch\n")
	}},
	{"start_screen", func(source string) string {
		return afterImports(source, "display.show(Image.TARGET)\nsleep(700)\ndisplay.scroll('BUG', 90)\n")
	}},
	{"renamed_helpers", func(source string) string {
		for _, def := range regexp.MustCompile(`def ([a-z]\w*)\(`).FindAllStringSubmatch(source, -1) {
			source = regexp.MustCompile(`(^|[^.]|self\.|game\.)\b`+def[1]+`\(`).ReplaceAllString(source, "${1}my_"+def[1]+"(")
		}
		return source
	}},
}

func afterImports(source, lines string) string {
	const first = "from microbit import *\n"
	return strings.Replace(source, first, first+lines, 1)
}

// The labels hold for a rewritten program too. Where one is "any", luck may
// decide between a verdict and unknown, but never between a pass and a fail.
func TestHarmlessRewrites(t *testing.T) {
	t.Parallel()
	const oneIn = 40
	dice := rand.New(rand.NewPCG(1, 2))
	for _, s := range append(labelled(t, sampleClass), labelled(t, *moreClass)...) {
		original, err := s.open(t).Python()
		if err != nil {
			t.Fatal(err)
		}
		for _, rewrite := range rewrites {
			source := rewrite.apply(string(original))
			if source == string(original) || !*allRewrites && (dice.IntN(oneIn) > 0 || s.label["slow"] == true || testing.Short()) {
				continue
			}
			t.Run(s.name+"/"+rewrite.name, func(t *testing.T) {
				t.Parallel()
				report := judge(t.Context(), python(t, source), s.options(t))
				checkVerdicts(t, report, s.label)
				for _, r := range report.Results {
					if s.label.verdict(r.Criterion) != anyVerdict || r.Verdict == assignment.Unknown {
						continue
					}
					if was := s.report(t).Result(r.Name); was.Verdict != assignment.Unknown && was.Verdict != r.Verdict {
						t.Errorf("%s was %s, and is now %s: %s", r.Name, was.Verdict, r.Verdict, r.Note)
					}
				}
			})
		}
	}
}
