package lessons

import (
	"context"
	"errors"
	"os"
	"path"
	"runtime"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"
	"golang.org/x/tools/txtar"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/catchthebug"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
)

// options have Debian's MicroPython, or the release that BITCADE_TEST_LESSONS names.
func options(t testing.TB) program.Options {
	path := map[string]func(testing.TB) string{"": testenv.MicroPython101, "1.1.1": testenv.MicroPython111, "2.1.2": testenv.MicroPython212}
	return program.Options{Firmware: firmware.Set{hextest.LoadFirmware(t, path[os.Getenv("BITCADE_TEST_LESSONS")](t))}}
}

// A submission is a program, and the checks that it does not pass.
type submission struct {
	program.File
	labels []string
}

// submissions are the model, and then those in testdata.
func submissions(t testing.TB, name string) []submission {
	archive, err := txtar.ParseFile("testdata/" + strings.ToLower(name) + ".txtar")
	_, model, modelErr := ReadyMade(name)
	if err = errors.Join(err, modelErr); err != nil {
		t.Fatal(err)
	}
	all := []submission{{File: model}}
	for _, f := range archive.Files {
		words := strings.Fields(f.Name)
		all = append(all, submission{program.File{Name: words[0], Data: f.Data}, words[1:]})
	}
	return all
}

func (s submission) program(t testing.TB) *program.Program {
	p, err := program.FromFile(s.Name, s.Data)
	if path.Ext(s.Name) == ".ts" {
		p, err = program.Open(testenv.MakeCode(t, string(s.Data)))
	}
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestReadyMadeAssignmentsMarkAsLabelled(t *testing.T) {
	o := options(t)
	for _, name := range readyMade {
		a, err := Open(name, nil)
		if err != nil || a.Name != name || a.Brief == "" {
			t.Fatalf("%s: %+v, %v", name, a, err)
		}
		for _, s := range submissions(t, name) {
			t.Run(name+"/"+s.Name, func(t *testing.T) {
				t.Parallel()
				for _, r := range a.Judge(t.Context(), s.program(t), o).Results {
					want := assignment.Pass
					if slices.Contains(s.labels, r.Name) {
						want = assignment.Fail
					} else if r.ByEye || slices.Contains(s.labels, r.Name+"?") {
						want = assignment.Unknown
					}
					if t.Logf("%s %s: %s", r.Verdict, r.Name, r.Note); r.Verdict != want {
						t.Errorf("%s is %s, want %s\n%s", r.Name, r.Verdict, want, r.Script)
					}
				}
			})
		}
	}
}

func TestNames(t *testing.T) {
	own := Among([]program.File{{Name: "Dice.toml", Data: []byte("version = 1\nname = 'Mine'\n[[check]]\nid = 'x'\nby_eye = true\n")}})
	for name, want := range map[string]string{
		"": "Bug", "catch-the-bug": "Bug", "BUG": "Bug", "night-light": "Nightlight", "Dice": "Mine", "Dice.toml": "Mine",
		"dise": `did you mean "Dice"?`, "zzz": "one of Bug, Heart", "other.toml": "other.toml: file does not exist",
	} {
		if a, err := Open(name, own); err == nil && a.Name != want || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v, %v; want %s", name, a, err, want)
		}
	}
	if a, _ := Open("", nil); a != catchthebug.Assignment {
		t.Error("the default is not Catch the Bug")
	}
}

// BenchmarkThirtyPupils marks each assignment's Python submissions, right and wrong, repeated
// to make a class. Every second pupil's loop has its short sleep taken out, as many do.
func BenchmarkThirtyPupils(b *testing.B) {
	o := options(b)
	busy := strings.NewReplacer("    sleep(10)\n", "", "    sleep(20)\n", "", "    sleep(50)\n", "", "    sleep(100)\n", "")
	for _, name := range readyMade {
		a, _ := Open(name, nil)
		all := slices.DeleteFunc(submissions(b, name), func(s submission) bool { return path.Ext(s.Name) != ".py" })
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				var class errgroup.Group
				class.SetLimit(runtime.GOMAXPROCS(0))
				for i := range 30 {
					s := all[i/2%len(all)]
					if i%2 == 1 {
						s.Data = []byte(busy.Replace(string(s.Data)))
					}
					p := s.program(b)
					class.Go(func() error { a.Judge(context.Background(), p, o); return nil })
				}
				_ = class.Wait() // none returns an error
			}
		})
	}
}
