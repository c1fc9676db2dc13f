package grade

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/metrics"
	"strings"
	"testing"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/catchthebug"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/emulator/model"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/program/hexfile/hextest"
	"bitcade/internal/support/testenv"
	"bitcade/internal/support/userfile"
)

func classOf(t testing.TB, files map[string]string) []*intake.Submission {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	class, err := intake.Open(catchthebug.Assignment, dir)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(class.Close)
	return class.Submissions
}

func hexOf(t *testing.T, source string) string {
	return string(hextest.With(t, hextest.BothStandIns(), userfile.File{Name: hexfile.MainPy, Data: []byte(source)}))
}

func TestWhichFileIsGraded(t *testing.T) {
	const code = "from microbit import *\n\nscore = 0\n"
	const edited = "from microbit import *\nscore = 5\n"
	for name, test := range map[string]struct {
		files          map[string]string
		graded, remark string
		unplayed       assignment.Verdict
	}{
		"all agree":      {files: map[string]string{"py": "\uFEFFfrom microbit import * \r\nscore = 0", "hex": hexOf(t, code), "txt": code}, graded: "py"},
		"hex differs":    {files: map[string]string{"py": code, "hex": hexOf(t, edited)}, graded: "py", remark: "differs from the .py, which was graded: they part at line 3"},
		"hex has more":   {files: map[string]string{"py": code, "hex": hexOf(t, code+"x = 1")}, graded: "py", remark: "differs"},
		"hex is bare":    {files: map[string]string{"py": code, "hex": string(hextest.With(t, hextest.BothStandIns()))}, graded: "py", remark: "it has no main.py"},
		"hex is renamed": {files: map[string]string{"py": code, "hex": code}, graded: "py", remark: "this is Python source"},
		"txt differs":    {files: map[string]string{"py": code, "txt": edited}, graded: "py", remark: "txt is not a copy"},
		"no py":          {files: map[string]string{"hex": hexOf(t, code), "txt": edited}, graded: "hex", remark: "There is no .py"},
		"only txt":       {files: map[string]string{"txt": code}, graded: "txt", remark: "There is no .py"},
		"empty py":       {files: map[string]string{"py": " \n", "hex": "junk", "txt": code}, graded: "txt", remark: "is empty"},
		"binary junk":    {files: map[string]string{"py": "\x00\x01\xff"}, graded: "py", unplayed: assignment.Fail},
		"too large":      {files: map[string]string{"py": strings.Repeat("#", userfile.MaxSize+1)}, graded: "py", remark: "over the limit of 8 MB", unplayed: assignment.Unknown},
		"ANSI comment":   {files: map[string]string{"py": code + "s = 'Ol\xe9' # \xe9"}, graded: "py", remark: "line 4: a character is not saved as UTF-8"},
		"ANSI code":      {files: map[string]string{"py": code + "s = \x93Go\x94"}, graded: "py", remark: "not saved as UTF-8", unplayed: assignment.Unknown},
		"ANSI spaces":    {files: map[string]string{"txt": code + "if 1:\n\xa0\xa0pass"}, graded: "txt", remark: "not saved as UTF-8", unplayed: assignment.Unknown},
		"ANSI in a hex":  {files: map[string]string{"hex": hexOf(t, code+"# \xe9")}, graded: "hex", remark: "cannot all be shown: line 4"},
		"only a picture": {files: map[string]string{"png": ""}, remark: "There is no program.", unplayed: assignment.Unknown},
	} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{}
			for extension, text := range test.files {
				files["P3_Li_Bug."+extension] = text
			}
			m := Mark{Submission: classOf(t, files)[0]}
			m.inspect()
			if m.Graded == nil && test.graded != "" || m.Graded != nil && m.Graded.Kind.String() != test.graded {
				t.Errorf("graded %+v, want the .%s", m.Graded, test.graded)
			}
			if got := m.Result("runs").Verdict; got != test.unplayed {
				t.Errorf("runs is %q before any play, want %q", got, test.unplayed)
			}
			if got := strings.Join(m.Remarks, " "); !strings.Contains(got, test.remark) || test.remark == "" && got != "" {
				t.Errorf("remarks %q, want %q", got, test.remark)
			}
		})
	}
}

func TestTextCopyGetsOrdinarySpaces(t *testing.T) {
	m := Mark{Submission: classOf(t, map[string]string{"P3_Li_Bug.txt": "import\u00A0microbit\r\n"})[0]}
	if code, _ := m.chooseProgram().Source(); string(code[0].Data) != "import microbit\n" {
		t.Errorf("the board would get %q", code[0].Data)
	}
}

type brokenFirmware struct{}

func (brokenFirmware) MicroPython(model.Board) (*hexfile.MicroPython, error) { panic("oh dear") }

func TestAFaultOfOursCostsOneRow(t *testing.T) {
	class := classOf(t, map[string]string{"P1_A_Bug.py": "x = 1", "P1_B_Bug.py": "", "P1_C_Bug.py": "y = 1"})
	notes := make([]string, len(class))
	if err := All(context.Background(), class, program.Options{Firmware: brokenFirmware{}}, func(i int, m Mark) error {
		notes[i] += string(m.Results[0].Verdict) + ": " + m.Results[0].Note
		return nil
	}); err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"unknown: The grader itself failed", "fail: P1_B_Bug.py cannot be played: the file is empty", "unknown: The grader"} {
		if !strings.HasPrefix(notes[i], want) {
			t.Errorf("row %d is %q, want %q", i, notes[i], want)
		}
	}
}

func TestMissingFirmwareStopsOnlyPython(t *testing.T) {
	none := program.Options{Firmware: firmware.Set{}}
	if err := CheckFirmware(classOf(t, map[string]string{"P1_A_Bug.py": "x = 1"}), none); err == nil {
		t.Error("Python needs firmware")
	}
	if err := CheckFirmware(classOf(t, map[string]string{"P1_A_Bug.hex": hexOf(t, "x = 1")}), none); err != nil {
		t.Errorf("a hex brings its own: %v", err)
	}
}

// BenchmarkClass grades the labelled class, repeated to the size of a class and of a school.
func BenchmarkClass(b *testing.B) {
	v1 := hextest.LoadFirmware(b, testenv.MicroPython101(b))
	samples, _ := filepath.Glob("../../../testdata/class/P*.py")
	for _, size := range []int{30, 300} {
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			files := map[string]string{}
			for i := range size {
				code, err := os.ReadFile(samples[i%len(samples)])
				if err != nil {
					b.Fatal(err)
				}
				files[fmt.Sprintf("P1_pupil%d_Bug.py", i)] = fmt.Sprintf("# pupil %d\n%s", i, code)
			}
			class, peak := classOf(b, files), uint64(0)
			live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
			runtime.GC()
			for b.Loop() {
				marks := make([]Mark, size)
				if err := All(context.Background(), class, program.Options{Firmware: firmware.Set{v1}}, func(i int, m Mark) error {
					marks[i] = m.Brief()
					metrics.Read(live)
					peak = max(peak, live[0].Value.Uint64())
					return nil
				}); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(peak)/1e6, "peak-live-MB")
		})
	}
}
