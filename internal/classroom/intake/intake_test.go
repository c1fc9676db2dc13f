package intake

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bitcade/internal/classroom/catchthebug"
)

// A tree is files by path. A path that is followed by =X holds the text X; others hold a program like no other.
type tree []string

func (tr tree) each(do func(name string, data []byte)) {
	for _, entry := range tr {
		name, text, given := strings.Cut(entry, "=")
		if !given {
			text = "import microbit # " + name
		}
		do(name, []byte(text))
	}
}

func (tr tree) write(t *testing.T, dir string) {
	tr.each(func(name string, data []byte) {
		path := filepath.Join(dir, name)
		must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(t, os.WriteFile(path, data, 0o644))
	})
}

func (tr tree) zip(t *testing.T, method uint16) string {
	var file bytes.Buffer
	w := zip.NewWriter(&file)
	tr.each(func(name string, data []byte) {
		entry, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: method})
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

// summary gives "PERIOD NAME: KINDS" for each submission, with ! if it has remarks, and then ?NAME for each stray.
func summary(c *Class) string {
	var rows []string
	for _, s := range c.Submissions {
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
		"two programs":     {tree{"P3_Li_Bug.py", "P3_Li_Bug(1).py", "P3_Li_Bug (1).hex", "P3_Li_Bug.png"}, "3 Li: py png ! | 3 Li: py hex !"},
		"one, twice":       {tree{"P3_Li_Bug.py=a", "P3_Li_Bug(1).py=a"}, "3 Li: py py !"},
		"copied by a twin": {tree{"ann/P3_Li_Bug.py=a", "bo/P3_Li_Bug.py=a"}, "3 Li: py ! | 3 Li: py !"},
		"twins' folders":   {tree{"Ann Li/P3_Li_Bug.py", "Bo Li/P3_Li_Bug.hex"}, "3 Li/Ann Li: py | 3 Li/Bo Li: hex"},
		"whose video":      {tree{"a/P3_Li_Bug.py", "b/P3_Li_Bug.py", "P3_Li_Bug.mp4"}, "3 Li: py ! | 3 Li: py ! | ?P3_Li_Bug.mp4"},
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
		"called microbit.py": {tree{"P3_Li_Bug.py", "microbit.py"}, "3 Li: py | -1 : py ! | ?microbit.py"},
	} {
		t.Run(name, func(t *testing.T) {
			zipped := open(t, tree{"hw7.zip=" + test.files.zip(t, zip.Deflate)}, "hw7.zip")
			test.files.write(t, "unit five")
			unzipped, err := Open(catchthebug.Assignment, "unit five")
			must(t, err)
			for _, c := range []*Class{zipped, unzipped} {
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
		placed := len(class.Strays)
		for _, s := range class.Submissions {
			if placed += len(s.Files); s.Student == "" {
				placed-- // also a stray
			}
		}
		if placed != len(class.walker.files) {
			t.Errorf("%d of %d files are placed: %s", placed, len(class.walker.files), summary(class))
		}
	})
}
