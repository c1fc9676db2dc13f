package catchthebug

import (
	"cmp"
	"context"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

var (
	moreClass = flag.String("class", "../../../testdata/class/more", "a folder of programs with a labels.json, for TestMoreSubmissions")
	slow      = flag.Bool("slow", os.Getenv("BITCADE_REQUIRE_TOOLS") == "1", "also play the programs that are labelled slow, as CI does")
	version   = flag.String("firmware", "", "play on this MicroPython alone: 1.0.1, 1.1.1 or 2.1.2")
)

const anyVerdict assignment.Verdict = "any"

// A label is an entry of labels.json. testdata/class/README.md has both of its forms.
type label map[string]any

func (l label) verdict(c assignment.Criterion) assignment.Verdict {
	if verdict, ok := l[c.Name].(string); ok {
		return assignment.Verdict(verdict)
	}
	for _, verdict := range []assignment.Verdict{assignment.Pass, assignment.Fail, anyVerdict} {
		if names, _ := l[string(verdict)].([]any); slices.Contains(names, any(c.Name)) {
			return verdict
		}
	}
	if c.Bonus {
		return assignment.Fail
	}
	return assignment.Pass
}

const sampleClass = "../../../testdata/class"

func TestSampleClass(t *testing.T) { testClass(t, sampleClass) }

func TestMoreSubmissions(t *testing.T) {
	if testing.Short() {
		t.Skip("the sample class stands in for these under -short")
	}
	testClass(t, *moreClass)
}

// A sample is a labelled program.
type sample struct {
	name, path string
	label      label
}

func labelled(t *testing.T, dir string) (samples []sample) {
	data, err := os.ReadFile(filepath.Join(dir, "labels.json"))
	if err != nil {
		t.Fatal(err)
	}
	var labels map[string]label
	if err := json.Unmarshal(data, &labels); err != nil {
		t.Fatal(err)
	}
	if files, _ := filepath.Glob(filepath.Join(dir, "*.py")); len(files) != len(labels) {
		t.Fatalf("%d programs have %d labels", len(files), len(labels))
	}
	for _, file := range slices.Sorted(maps.Keys(labels)) {
		samples = append(samples, sample{strings.TrimSuffix(file, ".py"), filepath.Join(dir, file), labels[file]})
	}
	return samples
}

func (s sample) open(t *testing.T) *program.Program {
	p, err := program.Open(s.path)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func (s sample) options(t *testing.T) program.Options {
	switch {
	case s.label["board"] == "v2":
		return on(t, 0, testenv.MicroPython101(t), testenv.MicroPython212(t))
	case *version != "":
		return firmwares[*version](t)
	}
	return onlyV1(t)
}

var reports sync.Map // a function for each path, which judges it once

func (s sample) report(t *testing.T) assignment.Report {
	p, options := s.open(t), s.options(t)
	once, _ := reports.LoadOrStore(s.path, sync.OnceValue(func() assignment.Report { return judge(context.Background(), p, options) }))
	return once.(func() assignment.Report)()
}

func testClass(t *testing.T, dir string) {
	t.Parallel()
	for _, s := range labelled(t, dir) {
		t.Run(s.name, func(t *testing.T) {
			t.Parallel()
			if s.label["slow"] == true && !*slow {
				t.Skip("played with -slow")
			}
			report, options := s.report(t), s.options(t)
			checkVerdicts(t, report, s.label)
			options.Board = cmp.Or(report.Board, model.V1)
			checkEvidence(t, s.open(t), options, report)
		})
	}
}

func checkVerdicts(t *testing.T, report assignment.Report, l label) {
	t.Helper()
	for _, r := range report.Results {
		t.Logf("%-11s %-7s %s (line %d)", r.Name, r.Verdict, r.Note, r.Line)
		if want := l.verdict(r.Criterion); want != anyVerdict && r.Verdict != want {
			t.Errorf("%s is %s, want %s: %s", r.Name, r.Verdict, want, r.Note)
		}
		if !strings.HasSuffix(r.Note, ".") || strings.Contains(r.Note, ". ") || strings.Contains(r.Note, "%!") {
			t.Errorf("the note on %s is not one sentence: %q", r.Name, r.Note)
		}
	}
}

// checkEvidence repeats, on a fresh board, the play of each required criterion that failed.
func checkEvidence(t *testing.T, p *program.Program, options program.Options, report assignment.Report) {
	t.Helper()
	repeated := map[string]bool{"": true}
	for _, r := range report.Results {
		if r.Verdict != assignment.Pass && r.Name != "variables" && report.Board != 0 && (r.Script == "" || r.Play.Script != r.Script) {
			t.Errorf("%s is %s with no play of its own", r.Name, r.Verdict)
		}
		if r.Verdict == assignment.Fail && !r.Bonus && !repeated[r.Script] {
			repeated[r.Script] = true
			events := repeat(t, p, options, r.Script)
			if r.Name == "runs" && !slices.ContainsFunc(events, func(e sim.Event) bool { return e.Kind == sim.ErrorEvent }) {
				t.Errorf("the script for runs raises no error:\n%s", r.Script)
			}
			if n := len(r.Play.Events); len(events) < n || !reflect.DeepEqual(events[:n], r.Play.Events) {
				t.Errorf("the play for %s is not what its script gives:\n%s", r.Name, r.Script)
			}
		}
	}
}

func repeat(t *testing.T, p *program.Program, options program.Options, text string) []sim.Event {
	t.Helper()
	events, err := play(t, p, options, text)
	if err != nil {
		t.Errorf("%v in\n%s", err, text)
	}
	return events
}

// play runs a script as `bitcade run` does, and returns the frames, texts and errors, and any failed expectation.
func play(t *testing.T, p *program.Program, options program.Options, text string) (events []sim.Event, missed error) {
	t.Helper()
	script, err := sim.ParseScript(text)
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	options.Seed = script.Seed
	machine, _, err := p.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	defer machine.Close()
	missed = script.Run(machine, 0, func(e sim.Event) {
		if e.Kind == sim.FrameEvent || e.Kind == sim.TextEvent || e.Kind == sim.ErrorEvent {
			events = append(events, e)
		}
	})
	return events, missed
}
