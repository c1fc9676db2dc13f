package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"bitcade/tools/internal/checkout"
)

// A workload is a command to time, and perhaps QEMU's way of doing the same.
type workload struct {
	name    string
	prepare func() error
	command []string
	qemu    []string
	marker  string // the output with which QEMU's work is done
	once    bool   // it is long enough for one round to do
	paced   bool   // the command prints JSON events, whose last time is the board time

	variedOn string // the board whose headline it counts towards
}

// variedPrograms never sleep. A marker holds the answer, so a wrong run is not timed,
// except where that depends on the firmware's random numbers or its rounding.
var variedPrograms = []struct{ name, marker string }{
	{"life.py", "done 285"}, {"words.py", "done 20585"}, {"recursion.py", "done 79000"}, {"sorting.py", "done 6603580"},
	{"classes.py", "done 5720"}, {"images.py", "done"}, {"snake.py", "done"},
}

func workloads(bitcade, dir string) []workload {
	// firmware builds one hex for both emulators, and times them until it prints the marker.
	firmware := func(board, program, marker string, qemuFlags ...string) workload {
		hex := filepath.Join(dir, board+filepath.Base(program)+".hex")
		w := workload{
			name: strings.ToUpper(board) + ", " + filepath.Base(program),
			prepare: func() error {
				_, err := checkout.Run(bitcade, "build", "testdata/programs/"+program, "--board", board, "--no-trial", "-o", hex)
				return err
			},
			command: []string{bitcade, "run", hex, "--json", "--do", fmt.Sprintf("expect serial %q within 10m", marker)},
			marker:  marker,
			paced:   true,
		}
		if board == "v1" { // QEMU has no V2
			w.qemu = append([]string{
				"qemu-system-arm", "-M", "microbit", "-device", "loader,file=" + hex,
				"-display", "none", "-monitor", "none", "-serial", "stdio",
			}, qemuFlags...)
		}
		return w
	}
	startUp := func(board string) workload {
		return workload{name: strings.ToUpper(board) + ", from a .py to its first picture", command: []string{
			bitcade, "run", "testdata/programs/levels.py", "--board", board, "--do", "expect frame 01234:56789:98765:43210:09090 within 5s",
		}}
	}
	clicker := func(length string) workload {
		return workload{name: "Clicker, " + length + " natively", paced: true, command: []string{
			bitcade, "run", "clicker", "--json", "--for", length, "--do", strings.Repeat("press a;", 10) + "press b",
		}}
	}
	grade := func(pupils int) workload {
		class := filepath.Join(dir, fmt.Sprint("class", pupils))
		return workload{
			name:    fmt.Sprintf("Grading %d submissions", pupils),
			once:    true,
			prepare: func() error { return makeClass(class, pupils) },
			command: []string{bitcade, "grade", class, "--json"},
		}
	}
	var varied []workload
	for _, board := range []string{"v1", "v2"} {
		for _, p := range variedPrograms {
			w := firmware(board, "varied/"+p.name, p.marker)
			w.name, w.variedOn = strings.Replace(w.name, ",", ", varied,", 1), strings.ToUpper(board)
			varied = append(varied, w)
		}
	}
	return append(varied, []workload{
		firmware("v1", "busy.py", "sum 786"),
		firmware("v1", "idle.py", "done", "-icount", "shift=6,sleep=off"),
		firmware("v2", "busy.py", "sum 786"),
		firmware("v2", "idle.py", "done"),
		startUp("v1"), startUp("v2"),
		clicker("1h"), clicker("10h"),
		{name: "Building the clicker's hex", command: []string{bitcade, "build", "clicker", "-o", filepath.Join(dir, "clicker.hex")}},
		grade(30), grade(300),
	}...)
}

// makeClass fills a folder with the labelled submissions, over and over, each made distinct.
func makeClass(dir string, pupils int) error {
	samples, _ := filepath.Glob("testdata/class/*.py")
	if len(samples) == 0 {
		return errors.New("testdata/class is missing")
	}
	if err := os.Mkdir(dir, 0o755); err != nil {
		return err
	}
	for i := range pupils {
		source, err := os.ReadFile(samples[i%len(samples)])
		if err != nil {
			return err
		}
		name := filepath.Join(dir, fmt.Sprintf("P1_student%03d_Bug.py", i))
		if err := os.WriteFile(name, fmt.Appendf(source, "\n# %d\n", i), 0o644); err != nil {
			return err
		}
	}
	return nil
}
