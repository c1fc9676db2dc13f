package translator_test

import (
	"errors"
	"regexp"
	"slices"
	"strings"
	"testing"

	"bitcade/internal/translator"
	"bitcade/internal/translator/tree"
)

func TestRefusals(t *testing.T) {
	for _, s := range samples(t, "refused") {
		t.Run(s.name, func(t *testing.T) {
			translation, err := translator.Translate(t.Context(), s.files(), "")
			var list translator.Errors
			if !errors.As(err, &list) {
				t.Fatalf("not refused:\n%s", listing(translation.OneFile))
			}
			said := map[int]string{}
			for _, e := range list {
				said[e.Pos.Line] += e.Problem + " " + e.Advice + " "
			}
			for i, line := range strings.Split(s.source, "\n") {
				_, pattern, isRefused := strings.Cut(line, "// ERROR ")
				if got := said[i+1]; isRefused != (got != "") || !regexp.MustCompile(pattern).MatchString(got) {
					t.Errorf("%s\ngot: %s", line, got)
				}
			}
		})
	}
}

// TestAdviceToCloneWorks takes the advice wherever it is given, and the game must then translate.
func TestAdviceToCloneWorks(t *testing.T) {
	advice, taken := regexp.MustCompile(`^Write (slices\.Clone\((.*)\)) here`), 0
	for _, s := range samples(t, "refused") {
		_, err := translator.Translate(t.Context(), s.files(), "")
		var list translator.Errors
		if !errors.As(err, &list) || slices.ContainsFunc(list, func(e tree.Error) bool { return !advice.MatchString(e.Advice) }) {
			continue
		}
		for _, e := range slices.Backward(list) {
			clone := advice.FindStringSubmatch(e.Advice)
			s.source = s.source[:e.Pos.Offset] + strings.Replace(s.source[e.Pos.Offset:], clone[2], clone[1], 1)
			taken++
		}
		s.source = strings.Replace(s.source, "import", `import "slices"; import`, 1-strings.Count(s.source, `"slices"`))
		if _, err := translator.Translate(t.Context(), s.files(), ""); err != nil {
			t.Errorf("%s is still refused: %v", s.name, err)
		}
	}
	if taken == 0 {
		t.Error("the advice is never given")
	}
}

func TestErrorShowsPlaceCaretAndAdvice(t *testing.T) {
	source := "package pong\n\nimport \"bitcade/microbit\"\n\nfunc Play(b *microbit.Board) {\n\t_ = \"é\"; go b.Sleep(1)\n}\n"
	_, err := translator.Translate(t.Context(), []translator.File{{Name: "pong.go", Data: []byte(source)}}, "")
	want := `pong.go:6:12: goroutines cannot be translated
    _ = "é"; go b.Sleep(1)
             ^
    A game does one thing at a time: do a little of each job on every turn of the main loop.`
	if err == nil || err.Error() != want {
		t.Errorf("got:\n%v\nwant:\n%s", err, want)
	}
}

func TestFilesThatGoLeavesOutAreLeftOut(t *testing.T) {
	game := sample{source: completed("b.Sleep(1)")}.files()[0]
	tool := []byte("// A tool.\n\n//go:build ignore\n\npackage main\n\nfunc main() { go main() }\n")
	translated(t, []translator.File{game, {Name: "_old.go", Data: game.Data}, {Name: "tool.go", Data: tool}}, "")
	translated(t, []translator.File{{Name: "_alone.go", Data: game.Data}}, "")
	kept := translator.File{Name: "kept.go", Data: append([]byte("//go:build !ignore\n\n"), game.Data...)}
	if _, err := translator.Translate(t.Context(), []translator.File{game, kept}, ""); err == nil || !strings.Contains(err.Error(), "redeclared") {
		t.Errorf("a file that Go builds was left out: %v", err)
	}
}
