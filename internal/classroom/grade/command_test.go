package grade

import (
	"archive/zip"
	"os"
	"path/filepath"
	"testing"

	"bitcade/internal/classroom/catchthebug"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/emulator/model"
)

func TestCommandNamesWhatRunCanOpen(t *testing.T) {
	const options = ` --board v1 --do 'seed 2; expect text "A  #1"'`
	for _, c := range []struct {
		files             []string
		zipped            bool
		name, preparation string
	}{
		{files: []string{"P3  O'Neil.PY"}, name: `'class/P3  O'\''Neil.PY'`},
		{files: []string{"P3_Li.hex"}, name: "class/P3_Li.hex"},
		{files: []string{"main.py", "tools.py"}, name: "class"},
		{files: []string{"P3_Li.py.txt"}, name: "game.py", preparation: "First copy class/P3_Li.py.txt to your current folder, as game.py."},
		{files: []string{"P3_Li.hex (1)"}, name: "game.hex", preparation: "First copy class/P3_Li.hex (1) to your current folder, as game.hex."},
		{files: []string{"-P3_Li.py"}, zipped: true, name: "./-P3_Li.py", preparation: "First copy class.zip/-P3_Li.py to your current folder."},
		{
			files: []string{"P3_Li.py", "tools.py"}, name: "game",
			preparation: "First copy class/P3_Li.py into a folder called game, as main.py, with the files that it imports.",
		},
	} {
		t.Run(c.files[0], func(t *testing.T) {
			s := handIn(t, c.files, c.zipped)
			m := Mark{Submission: s, Graded: s.Files[0]}
			m.Board = model.V1
			if got, want := m.Command("seed 2\nexpect text \"A  #1\"\n"), "bitcade run "+c.name+options; got != want {
				t.Errorf("\n got %s\nwant %s", got, want)
			}
			if got := m.Preparation(); got != c.preparation {
				t.Errorf("\n got %s\nwant %s", got, c.preparation)
			}
		})
	}
}

// handIn is one pupil's files, in the folder class or in class.zip. Each imports tools.
func handIn(t *testing.T, files []string, zipped bool) *intake.Submission {
	t.Chdir(t.TempDir())
	given := "class"
	must(t, os.Mkdir(given, 0o755))
	for _, name := range files {
		must(t, os.WriteFile(filepath.Join(given, name), []byte("import tools\n"), 0o644))
	}
	if zipped {
		given = "class.zip"
		file, err := os.Create(given)
		must(t, err)
		w := zip.NewWriter(file)
		must(t, w.AddFS(os.DirFS("class")))
		must(t, w.Close())
		must(t, file.Close())
	}
	class, err := intake.Open(catchthebug.Assignment, given)
	must(t, err)
	t.Cleanup(class.Close)
	return class.Submissions[0]
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
