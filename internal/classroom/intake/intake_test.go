package intake

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"bitcade/internal/classroom/catchthebug"
)

// A tree is files by path. A path that is followed by =X holds the text X; others hold a program like no other.
// One that starts with + is two days later than the rest.
type tree []string

func (tr tree) each(do func(name string, data []byte, date time.Time)) {
	for _, entry := range tr {
		name, text, given := strings.Cut(entry, "=")
		if !given {
			text = "import microbit # " + strings.TrimPrefix(name, "+")
		}
		date := time.Date(2025, 12, 1, 10, 0, 0, 0, time.UTC)
		if strings.HasPrefix(name, "+") {
			name, date = name[1:], date.AddDate(0, 0, 2)
		}
		do(name, []byte(text), date)
	}
}

func (tr tree) write(t *testing.T, dir string) {
	tr.each(func(name string, data []byte, date time.Time) {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, data, 0o644))
		must(t, os.Chtimes(path, date, date))
	})
}

func (tr tree) zip(t *testing.T, method uint16) string {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	tr.each(func(name string, data []byte, date time.Time) {
		entry, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: method, Modified: date})
		must(t, err)
		_, err = entry.Write(data)
		must(t, err)
	})
	must(t, w.Close())
	return file.String()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, files tree, paths ...string) *Class {
	t.Helper()
	t.Chdir(t.TempDir())
	files.write(t, ".")
	c, err := Open(catchthebug.Assignment, paths...)
	must(t, err)
	t.Cleanup(c.Close)
	return c
}

// inMemory takes each tree as one drop on the desk.
func inMemory(t *testing.T, drops ...tree) *Class {
	t.Helper()
	kept := map[string][]byte{}
	var listings []Listing
	for _, files := range drops {
		var given []Given
		files.each(func(name string, data []byte, date time.Time) {
			given = append(given, Given{name, date, io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))})
		})
		listing, err := Unpack(catchthebug.Assignment, given, func(sum string, data []byte) { kept[sum] = data })
		must(t, err)
		listings = append(listings, listing)
	}
	return Assemble(catchthebug.Assignment, listings, func(sum string) ([]byte, error) { return kept[sum], nil })
}

func accountedFor(c *Class) (files int) {
	paths := map[string]bool{}
	for _, s := range c.Submissions {
		for _, f := range slices.Concat(s.Files, s.Modules, s.Copies) {
			paths[f.Path] = true
		}
	}
	for _, stray := range c.Strays {
		paths[stray.Path] = true
	}
	for _, aside := range c.Asides {
		files += aside.Files
	}
	return files + len(paths)
}

// summary gives "PERIOD NAME: KINDS" for each submission, with ! if it has remarks, and then ?NAME for each stray.
// A pupil's further submissions start with &, and the one of them that counts ends with *.
func summary(c *Class) string {
	var rows []string
	for i, s := range c.Submissions {
		row := fmt.Sprintf("%d %s%s:", s.Period, s.Student, strings.TrimSuffix("/"+s.FullName, "/"))
		for _, f := range s.Files {
			row += " " + f.Kind.String()
		}
		for _, f := range s.Modules {
			row += " +" + f.Name()
		}
		if len(s.Remarks) > 0 {
			row += " !"
		}
		versions := slices.DeleteFunc(slices.Clone(c.Submissions), func(other *Submission) bool { return other.Pupil != s.Pupil })
		if slices.Index(c.Submissions, versions[0]) < i {
			row = "&" + row
		}
		if slices.SortStableFunc(versions, OldestFirst); len(versions) > 1 && Latest(versions) == s {
			row += " *"
		}
		rows = append(rows, row)
	}
	for _, stray := range c.Strays {
		rows = append(rows, "?"+filepath.Base(stray.Path))
	}
	return strings.Join(rows, " | ")
}

func TestMatching(t *testing.T) {
	for name, test := range map[string]struct {
		files tree
		want  string
	}{
		"loose spellings": {
			tree{"P3_Smith_Bug.py", "p3 smith bug.TXT", "microbit-P3-Smith-Bug.hex", "P3SmithBug.png", "P3_SMITH_Bug (1).mov"},
			"3 Smith: py hex txt png mp4"},
		"order":   {tree{"P10_A_Bug.py", "P2_zed_Bug.py", "P2_Émile_Bug.py", "Al_Bug.py"}, "2 Émile: py | 2 zed: py | 10 A: py | -1 Al: py"},
		"litter":  {tree{"P3_Li_Bug.py", "__MACOSX/._P3_Li_Bug.py", ".DS_Store", "Thumbs.db", "venv/lib/a.py", "~$P3_Li_Bug.docx"}, "3 Li: py"},
		"accents": {tree{"P3_Núñez_Bug.py", "P3_Nunez_Bug.hex"}, "3 Núñez: py hex !"},

		"two periods":      {tree{"P3_Li_Bug.py", "P4_Li_Bug.py"}, "3 Li: py | 4 Li: py"},
		"nearly one name":  {tree{"P3_Li_Bug.py", "P3_Liu_Bug.hex"}, "3 Li: py | 3 Liu: hex"},
		"two programs":     {tree{"P3_Li_Bug.py", "P3_Li_Bug(1).py", "P3_Li_Bug (1).hex", "P3_Li_Bug.png"}, "3 Li: py png | 3 Li: py hex"},
		"one, twice":       {tree{"P3_Li_Bug.py=a", "P3_Li_Bug(1).py=a"}, "3 Li: py py !"},
		"copied by a twin": {tree{"ann/P3_Li_Bug.py=a", "bo/P3_Li_Bug.py=a"}, "3 Li: py | 3 Li: py"},
		"twins' folders":   {tree{"Ann Li/P3_Li_Bug.py", "Bo Li/P3_Li_Bug.hex"}, "3 Li/Ann Li: py | 3 Li/Bo Li: hex"},
		"whose video":      {tree{"a/P3_Li_Bug.py", "b/P3_Li_Bug.py", "P3_Li_Bug.mp4"}, "3 Li: py | 3 Li: py | ?P3_Li_Bug.mp4"},
		"Classroom": {
			tree{"Ann Li - P3_Li_Bug.py", "Bo Li - P3_Li_Bug.py", "Bo Li - IMG_0042.MOV", "Cy Wu - main.py", "Cy Wu - Screenshot 1.png"},
			"3 Li/Ann Li: py | 3 Li/Bo Li: py mp4 | -1 Cy Wu: py png"},

		"sorted by kind":      {tree{"code/P3_Li_Bug.py", "videos/P3_Li_Bug.mp4"}, "3 Li: py mp4 !"},
		"period forgotten":    {tree{"P3_Li_Bug.py", "Li_Bug.hex", "Li.png"}, "3 Li: py hex png !"},
		"period from folder":  {tree{"Period 4/Li_Bug.py", "Period 4/P3_Wu_Bug.py"}, "3 Wu: py | 4 Li: py"},
		"main.py in a folder": {tree{"P3_Li_Bug/main.py", "P3/Ann Wu/code/main.py", "P3/Ann Wu/IMG_1.png"}, "3 Ann Wu: py png ! | 3 Li: py !"},
		"main.py beside":      {tree{"Ann Li/main.py", "Ann Li/P3_Li_Bug.hex"}, "3 Li/Ann Li: py hex !"},
		"main.py of nobody":   {tree{"P3_Li_Bug.hex", "main.py", "IMG_1.png"}, "3 Li: hex | -1 : py ! | ?IMG_1.png | ?main.py"},
		"main.py in a period": {tree{"P3 Coding/P3_Li_Bug.hex", "P3 Coding/main.py"}, "3 Li: hex | 3 : py ! | ?main.py"},
		"several of nobody":   {tree{"main.py", "main (1).py"}, "-1 : py ! | -1 : py ! | ?main (1).py | ?main.py"},
		"no program":          {tree{"P3_Li_Bug.png", "P3_Wu_Bug.docx"}, "3 Li: png | 3 Wu: other !"},
		"the teacher's own": {
			tree{"P3_Li_Bug.py", "Catch the Bug instructions.txt=Read me", "P3 marks.csv", "rubric.pdf", "Period 3 seating.png"},
			"3 Li: py | ?Catch the Bug instructions.txt | ?P3 marks.csv | ?Period 3 seating.png | ?rubric.pdf"},
		"modules": {
			tree{"P3_Li/main.py=import os, tools", "P3_Li/tools.py=from more import x", "P3_Li/more.py=import tools"},
			"3 Li: py +tools.py +more.py !"},
		"a docstring is no import": {tree{"P3_Li_Bug.py=\"\"\"\nfrom Smith_Bug\n\"\"\"", "Smith_Bug.py"}, "3 Li: py | -1 Smith: py"},

		"again, as (1)":         {tree{"P3_Li_Bug.py", "P3_Li_Bug.hex", "P3_Li_Bug.png", "+P3_Li_Bug(1).py"}, "3 Li: py hex png | &3 Li: py *"},
		"again, as v2":          {tree{"P3_Li_Bug_v2.py", "P3_Li_Bug.py", "P3_Li_Bug_v2.hex"}, "3 Li: py | &3 Li: py hex *"},
		"again, in words":       {tree{"P3_Li_Bug.py", "+P3_Li_Bug - resubmission.py", "P3_Li_Bug_redo.py"}, "3 Li: py | &3 Li: py | &3 Li: py *"},
		"again, in a folder":    {tree{"P3_Li_Bug.py", "P3_Wu_Bug.py", "Late/P3_Li_Bug.py"}, "3 Li: py | &3 Li: py * | 3 Wu: py"},
		"again, only a hex":     {tree{"P3_Li_Bug.py", "P3_Li_Bug.hex", "+P3_Li_Bug_v2.hex"}, "3 Li: py hex | &3 Li: hex *"},
		"again, with a video":   {tree{"P3_Li_Bug.py", "+P3_Li_Bug(1).py", "+P3_Li_Bug final.mp4"}, "3 Li: py | &3 Li: py mp4 *"},
		"again, by Classroom":   {tree{"Ann Li - P3_Li_Bug.py", "Ann Li - P3_Li_Bug(1).py", "+Bo Li - P3_Li_Bug.py"}, "3 Li/Ann Li: py | &3 Li/Ann Li: py * | 3 Li/Bo Li: py"},
		"a test beside it":      {tree{"Ann Li/P3_Li_Bug.py", "+Ann Li/test.py"}, "3 Li/Ann Li: py * | &3 Li/Ann Li: py !"},
		"namesakes, days apart": {tree{"ann/P3_Li_Bug.py", "+bo/P3_Li_Bug.py"}, "3 Li: py | 3 Li: py"},
		"in two classes":        {tree{"7A/Li_Bug.py", "+7B/Li_Bug.py"}, "-1 Li: py | -1 Li: py"},
		"whose third":           {tree{"P3_Li_Bug.py", "P3_Li_Bug(1).py", "+P3_Li_Bug_v2.py"}, "3 Li: py | 3 Li: py | 3 Li: py"},
		"downloaded twice": {
			tree{"class/P3_Li_Bug.py=a", "class/P3_Li_Bug.png", "+class (1)/P3_Li_Bug.py=a", "+class (1)/P3_Li_Bug.png", "+class (1)/P3_Li_Bug.mp4"},
			"3 Li: py png mp4 !"},

		"a slip in the name":   {tree{"P3_Martinez_Bug.py", "P3_Martines_Bug.png"}, "3 Martines: png | &3 Martinez: py *"},
		"a slip in the period": {tree{"P3_Martinez_Bug.py", "P4_Martinez_Bug.mp4"}, "3 Martinez: py * | &4 Martinez: mp4"},
		"a slip in the label":  {tree{"P3_Martinez_Bugg.py", "P3_Martinez_Bug.png"}, "3 Martinez: py png !"},
		"a slip, and a copy":   {tree{"P3_Martinez_Bug.py=import microbit", "P3_Martniez_Bug.txt=import  microbit"}, "3 Martinez: py * | &3 Martniez: txt"},
		"near, with a program": {tree{"P3_Martinez_Bug.py", "P3_Martines_Bug.txt"}, "3 Martines: txt | 3 Martinez: py"},
		"near two":             {tree{"P3_Hansen_Bug.py", "P3_Hanson_Bug.py", "P3_Hansin_Bug.png"}, "3 Hansen: py | 3 Hansin: png | 3 Hanson: py"},
		"near, and has one":    {tree{"P3_Hansen_Bug.py", "P3_Hansen_Bug.png", "P3_Hanson_Bug.png"}, "3 Hansen: py png | 3 Hanson: png"},

		"Turned in":         {tree{"Turned in/P3_Li_Bug.py", "Ann Wu/Turned in/main.py", "Turned in/IMG_1.png=", "Turned in/P3_Ng_Bug.py"}, "3 Li: py | 3 Ng: py | -1 Ann Wu: py ! | ?IMG_1.png"},
		"a school's folder": {tree{"Ann Wu/Abgabe/main.py", "Bo Ng/Abgabe/main.py"}, "-1 Ann Wu: py ! | -1 Bo Ng: py !"},
		"a pupil's folder":  {tree{"Ann Li/P3_Li_Bug.png", "Ann Li/stuff/main.py"}, "3 Li/Ann Li: py png !"},
		"a folder, no program": {
			tree{"P3_Li_Bug.py", "Bob King/essay.docx", "Bob King/IMG_1.png", "Teacher notes/plan.docx"},
			"3 Li: py | -1 Bob King: png other ! | ?plan.docx"},
		"an environment": {
			tree{"Ann Li/main.py", "Ann Li/env/bin/activate_this.py", "Ann Li/tools/lib/python3/site-packages/pip/main.py", "Ann Li/tools/bin/x.py", "Ann Li/tools/pyvenv.cfg"},
			"-1 Ann Li: py !"},
		"saved in an environment": {
			tree{"Ann Li/venv/main.py", "Bo Wu/.venv/Scripts/main.py", "Cy Ng/venv/Lib/P3_Ng_Bug.py", "Cy Ng/venv/Lib/os.py"},
			"3 Ng/Cy Ng: py | -1 Ann Li: py ! | -1 Bo Wu: py !"},
		"letters that are lost": {tree{"P3_Berg_Bug.py", "P3_\x9dberg_Bug.hex"}, "3 Berg: py | 3 \uFFFDberg: hex !"},

		"called microbit.py": {tree{"P3_Li_Bug.py", "microbit.py"}, "3 Li: py | -1 : py ! | ?microbit.py"},
	} {
		t.Run(name, func(t *testing.T) {
			zipped := open(t, tree{"hw7.zip=" + test.files.zip(t, zip.Deflate)}, "hw7.zip")
			classes := []*Class{zipped, inMemory(t, tree{"hw7.zip=" + test.files.zip(t, zip.Store)})}
			if utf8.ValidString(fmt.Sprint(test.files)) { // or not every disk would take the names
				test.files.write(t, "unit five")
				unzipped, err := Open(catchthebug.Assignment, "unit five")
				must(t, err)
				classes = append(classes, unzipped)
			}
			for _, c := range classes {
				if got := accountedFor(c); got != len(test.files) {
					t.Errorf("%d of %d files are accounted for", got, len(test.files))
				}
				if got := summary(c); got != test.want {
					t.Errorf("\n got %s\nwant %s", got, test.want)
				}
			}
		})
	}
}

func TestArguments(t *testing.T) {
	files := tree{"Ann/main.py", "Bo/main.py", "P3_Li_Bug.py", "._P3_Li_Bug.py"}
	for want, paths := range map[string][]string{
		"-1 Ann: py ! | -1 Bo: py !":            {"Ann", "Bo/main.py"},
		"3 Li: py | -1 Bo: py !":                {"*.py", "B?"},
		"-1 : py ! | ?main.py":                  {"Ann/main.py"},
		"3 Li: py | -1 Ann: py ! | -1 Bo: py !": {".", "P3_Li_Bug.py", "./Ann/"},
	} {
		if got := summary(open(t, files, paths...)); got != want {
			t.Errorf("%v:\n got %s\nwant %s", paths, got, want)
		}
	}
	for _, missing := range []string{"class.zip", "*.zip"} {
		if _, err := Open(catchthebug.Assignment, missing); err == nil || !strings.Contains(err.Error(), missing+": no such file") {
			t.Errorf("got %v", err)
		}
	}
}

func TestLateWorkOnTheDesk(t *testing.T) {
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "no disk"))
	inner := "P3_Wu_Bug.zip=" + tree{"main.py"}.zip(t, zip.Deflate)
	first := tree{"class.zip=" + tree{"P3_Li_Bug.py=one", "P3_Ng_Bug.py", inner}.zip(t, zip.Deflate)}
	again := tree{"class.zip=" + tree{"+P3_Li_Bug.py=two", "+P3_Ng_Bug.py", inner}.zip(t, zip.Deflate)}
	c := inMemory(t, first, again, tree{"Al Bo/main.py", "Al Bo/.DS_Store"})
	if got, want := summary(c), "3 Li: py | &3 Li: py * | 3 Ng: py | 3 Wu: py ! | -1 Al Bo: py !"; got != want {
		t.Fatalf("\n got %s\nwant %s", got, want)
	}
	if data, err := c.Submissions[1].Files[0].Read(); string(data) != "two" || c.Submissions[1].Date.Day() != 3 {
		t.Errorf("the later version is %q, of %v: %v", data, c.Submissions[1].Date, err)
	}
}

func TestUnicodePathField(t *testing.T) {
	c, err := Open(catchthebug.Assignment, "testdata/unicode-path.zip")
	must(t, err)
	defer c.Close()
	if got, want := summary(c), "3 João: py | 3 Nguyễn: py | 3 Søren: py | 3 李娜: py | 3 王伟: py"; got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestZipsInZips(t *testing.T) {
	for _, method := range []uint16{zip.Store, zip.Deflate} {
		pupil := tree{`deep\er/main.py=the code`, "demo.mp4"}.zip(t, method)
		period := tree{"P3_Li_Bug.ZIP=" + pupil, "P3_Wu_Bug.zip=" + pupil[:40]}.zip(t, method)
		c := open(t, tree{"all.zip=" + tree{"a/b/P3.zip=" + period}.zip(t, method), "late.zip=" + tree{"../../P4_Ng_Bug.py"}.zip(t, method)}, "all.zip", "late.zip")
		if got, want := summary(c), "3 Li: py mp4 ! | 3 Wu: other ! | 4 Ng: py"; got != want {
			t.Fatalf("\n got %s\nwant %s", got, want)
		}
		if data, err := c.Submissions[0].Files[0].Read(); string(data) != "the code" {
			t.Errorf("read %q, %v", data, err)
		}
		if !c.IsWork("late.zip") {
			t.Error("late.zip is not protected")
		}
	}
}

// Entries that only claim a size show that nothing is unpacked before it is checked.
func TestLimits(t *testing.T) {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	for _, header := range []zip.FileHeader{
		{Name: "P1_Huge_Bug.py", UncompressedSize64: 1 << 40},
		{Name: "P2_Bomb_Bug.zip", UncompressedSize64: 1 << 40},
		{Name: "P3_Film_Bug.mp4", UncompressedSize64: 1 << 40},
		{Name: "P4_Secret_Bug.py", Flags: encryptedFlag},
		{Name: "P5_Liar_Bug.py", UncompressedSize64: 1},
		{Name: strings.Repeat("a/", longestPath) + "P6_Deep_Bug.py"},
	} {
		header.Method, header.CompressedSize64 = zip.Deflate, 4
		entry, err := w.CreateRaw(&header)
		must(t, err)
		_, err = io.WriteString(entry, "junk")
		must(t, err)
	}
	must(t, w.Close())
	onion := tree{"P7_Onion_Bug.py"}.zip(t, zip.Deflate)
	for range deepestZip + 1 {
		onion = tree{"z.zip=" + onion}.zip(t, zip.Deflate)
	}
	c := open(t, tree{"class.zip=" + file.String(), "onion.zip=" + onion}, ".")

	said := fmt.Sprint(c.Strays)
	for _, s := range c.Submissions {
		said += fmt.Sprint(s.Student, s.Remarks)
		for _, f := range s.Programs() {
			_, err := f.Read()
			said += fmt.Sprint(err)
		}
	}
	for _, want := range []string{
		"Huge[]the file is over the limit", "unpacking its 1048576 MB", "Film[]", "Secret[]the zip has a password", "Liar[]the zip is damaged",
		"path is over 1024 bytes", "inside over 8 other zips",
	} {
		if !strings.Contains(said, want) {
			t.Errorf("no %q in\n%s", want, said)
		}
	}
}

func TestLinkLoopEnds(t *testing.T) {
	dir := t.TempDir()
	tree{"P3_Li_Bug.py"}.write(t, dir)
	if err := os.Symlink(dir, filepath.Join(dir, "again")); err != nil {
		t.Skip("cannot make links:", err)
	}
	c, err := Open(catchthebug.Assignment, dir)
	must(t, err)
	if got := summary(c); got != "3 Li: py" {
		t.Error(got)
	}
}

// However files are named, each is in exactly one row or is listed as a stray.
func FuzzNoFileIsLost(f *testing.F) {
	f.Add("P3_Li_Bug.py", "a/Li.hex", "Ann Li - main.py")
	f.Add("P3/x/main.py", "P3/x/y.zip", "P3/P3_x.png")
	f.Fuzz(func(t *testing.T, a, b, c string) {
		if strings.Contains(a+b+c, "=") || len(a+b+c) > 500 || strings.Contains(a+"\x00"+b+"\x00"+c+"\x00", "/\x00") {
			t.Skip()
		}
		path := filepath.Join(t.TempDir(), "class.zip")
		must(t, os.WriteFile(path, []byte(tree{a, b, c}.zip(t, zip.Store)), 0o644))
		class, err := Open(catchthebug.Assignment, path)
		must(t, err)
		defer class.Close()
		paths := map[string]bool{}
		for _, f := range class.walker.files {
			paths[f.Path] = true
		}
		if class.Asides = nil; accountedFor(class) != len(paths) {
			t.Errorf("%d of %d files are placed: %s", accountedFor(class), len(paths), summary(class))
		}
	})
}
