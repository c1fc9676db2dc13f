package roster

import (
	"fmt"
	"strings"
	"testing"

	"bitcade/internal/classroom/intake"
)

func TestExports(t *testing.T) {
	const plain, withPeriods = "[{Jane Smith  -1} {José De la Cruz  -1}]", "[{Jane Smith  3} {José De la Cruz  4}]"
	for name, test := range map[string]struct{ text, want string }{
		"Classroom": {
			"Last Name,First Name,Email Address,Dice\nDate,,,1-Dec\nPoints,,,100\nSmith,Jane,js@example.org,\n",
			"[{Jane Smith js@example.org -1}]"},
		"Canvas":          {"Student,ID,Section\n    Points Possible,,\n\"Smith, Jane\",1,Period 3\n\"De la Cruz, José\",2,CS period 4\n", withPeriods},
		"semicolons":      {"\uFEFFsep=;\r\nClass list, autumn\r\n\r\nSURNAME ; Forename;Period\r\nSmith;Jane;3\r\n;;\r\nDe la Cruz;José;P4\r\n", withPeriods},
		"tabs":            {"Period\tName\tSurname\n3\tJane\tSmith\n4.0\tJosé\tDe la Cruz", withPeriods},
		"one column":      {"Name\nSmith, Jane\nJose\u0301 De la Cruz\nTotal\n", plain},
		"a bare list":     {"Jane Smith\nJosé De la Cruz\n", plain},
		"pasted":          {"```\nName,Period\nJane Smith,3E+00\nJosé De la Cruz,4th\n```\n", withPeriods},
		"a class's name":  {"Full name,Class\nJane Smith,7\nJosé De la Cruz,7B\n", plain},
		"no headings":     {"Smith,Jane\nLi,Ann\n", `no column is headed "Name"`},
		"only headings":   {"Name\n", "no pupils"},
		"an old encoding": {"Name\nJos\xe9\n", "line 2: a character is not saved as UTF-8"},
		"a workbook":      {"PK\x03\x04", "save it as CSV"},
	} {
		pupils, err := Parse([]byte(test.text))
		if got := fmt.Sprint(pupils, err); !strings.Contains(got, test.want) {
			t.Errorf("%s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestFit(t *testing.T) {
	pupil := Pupil{First: "Ana María", Last: "García-López", Period: 3}
	for _, test := range []struct {
		intake.Submission
		want Fit
	}{
		{intake.Submission{Student: "garcia lopez", Period: 3}, ByLast},
		{intake.Submission{Student: "Ana García López", Period: intake.NoPeriod}, ByWhole},
		{intake.Submission{Student: "Anita", FullName: "Ana Garcia-Lopez", Period: 3}, ByWhole},
		{intake.Submission{Student: "García", Period: 3}, Partly},
		{intake.Submission{Student: "Garcia-Lopez", FullName: "Bo Garcia-Lopez", Period: 3}, Near},
		{intake.Submission{Student: "Garcia-Lopes", Period: 3}, Near},
		{intake.Submission{Student: "Garcia-Lopez", Period: 4}, Near},
		{intake.Submission{Student: "Smith", Period: 3}, None},
		{intake.Submission{Period: 3}, None},
	} {
		if got := pupil.Fit(&test.Submission); got != test.want {
			t.Errorf("%d %s (%s) fits %d, want %d", test.Period, test.Student, test.FullName, got, test.want)
		}
	}
}
