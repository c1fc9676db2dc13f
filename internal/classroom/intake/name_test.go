package intake

import (
	"fmt"
	"strings"
	"testing"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/catchthebug"
)

func TestNames(t *testing.T) {
	naming := newNaming(catchthebug.Assignment)
	for want, names := range map[string][]string{
		"3 Smith py": {
			"P3_Smith_Bug.py", "p3_Smith_bug.PY", "P3 Smith Bug.py", "P3-Smith-Bug.py", "P3.Smith.Bug.py", "P3 _ Smith _ Bug .py",
			"P3_Smith_Bug(1).py", "P3_Smith_Bug (12).py", "P3_Smith_Bug.py (1)", "P3_Smith_Bug - Copy.py", "P3_Smith_Bug - Copy (2).py",
			"P3_Smith_Bug copy 2.py", "P3_Smith_Bug 2.py", "Copy of P3_Smith_Bug.py", "P3_Smith_Bug.py.py", "P3_Smith_Bug.txt.py",
			"P3SmithBug.py", "P3Smith_Bug.py", "P3_SmithBug.py", "SmithP3Bug.py", "P03_Smith_Bug.py", "P_3_Smith_Bug.py", "PX3_Smith_Bug.py",
			"Period 3 Smith Bug.py", "Per3_Smith_Bug.py", "3_Smith_Bug.py", "3rd period Smith Bug.py", "Smith_P3_Bug.py", "Bug_P3_Smith.py",
			"P3_Smith.py", "P3_Smith_debug.py", "Smith Bug (Period 3).py", "P3_Smith_Bug_final.py", "P3_Smith_final_Bug.py", "P3_Smith_Bug_working.py", "P3_Smith_Bug2.py", "P3_Smith_Bugs.py",
			"P3_Smith_CatchTheBug.py", "P3_Smith_Catch the Bug.py", "P3_Smith_Bug-main.py", "P3__Smith__Bug.py",
			"P3_Smith_Bug (Dec 3, 2025 at 10.15 AM).py",
		},
		"3 Smith txt":             {"P3_Smith_Bug.txt", "P3_Smith_Bug.py.txt", "P3_Smith_Bug.py (1).txt", "P3_Smith_Bug.txt.txt"},
		"3 Smith hex":             {"microbit-P3_Smith_Bug.hex", "P3_Smith_Bug.hex.txt", "P3_Smith_Bug.py.hex"},
		"3 Smith png":             {"P3_Smith_Bug.png.PNG", "P3_Smith_Bug.jpeg"},
		"3 Smith mp4":             {"P3_Smith_Bug.MOV", "P3_Smith_Bug.mp4.mov"},
		"3 Smith other":           {"P3_Smith_Bug", "P3_Smith_Bug.py.docx"},
		"3 Smith (Jane Smith) py": {"Jane Smith - P3_Smith_Bug.py", "P3_Smith_Bug - Jane Smith.py", "Jane Smith_123_456_P3_Smith_Bug-1.py"},
		"-1 Smith py":             {"PX_Smith_Bug.py", "Smith_Bug.py", "Smith bug game.py"},
		"-1 Jane Smith py":        {"Jane Smith - main.py", "Jane Smith - Catch the Bug.py", "Jane Smith - PX_lastname_Bug.py"},
		"-1  py":                  {"main.py", "main (3).py", "bug.py", "debug.py", "Catch the Bug.py", "PX_lastname_Bug.py", "Untitled project-main.py"},
		"0 Li py":                 {"P0_Li_Bug.py"},
		"10 student11 py":         {"P10_student11_Bug.py"},
		"3 García-López py":       {"P3_García-López_Bug.py", "P3_Garci\u0301a-Lo\u0301pez_Bug.py", "P3_Garc\xa1a-L\xa2pez_Bug.py"},
		"3 De la Cruz py":         {"P3_De_la_Cruz_Bug.py", "P3_De la Cruz_Bug.py"},
		"3 O'Neil py":             {"P3_O'Neil_Bug.py"},
		"3 Bug py":                {"P3_Bug_Bug.py"},
		"3 Bugg py":               {"P3_Bugg_Bug.py", "P3_Bugg.py"},
		"3 Main py":               {"P3_Main_Bug.py"},
		"3 Perez py":              {"P3_Perez_Bug.py"},
		"3 王 py":                  {"P3_王_Bug.py"},
	} {
		for _, name := range names {
			stem, kind := splitName(readable(name))
			who := naming.parseName(stem)
			full := strings.TrimSuffix(" ("+who.fullName+")", " ()")
			if got := fmt.Sprintf("%d %s%s %v", who.period, who.student, full, kind); got != want {
				t.Errorf("%q is %q, want %q", name, got, want)
			}
		}
	}
}

func TestNamesOfAnotherAssignment(t *testing.T) {
	naming := newNaming(&assignment.Assignment{Title: "Dice", Name: "Dice"})
	for stem, want := range map[string]string{
		"P3_Smith_Dice": "Smith", "Smith dice game": "Smith", "P3SmithDice": "Smith", "P3_Candice_Dice": "Candice", "P3_Bug_Dice": "Bug", "dice": "",
	} {
		if who := naming.parseName(stem); who.student != want || !who.labelled {
			t.Errorf("%q is %+v, want %q", stem, who, want)
		}
	}
}
