package sheet

import (
	"fmt"
	"testing"
)

func TestNothingTypedIsLost(t *testing.T) {
	fresh := Table{Columns: []string{"name", "file", "mark"}, Rows: [][]string{{"Bo", "b", "1"}, {"Li", "l1", "2"}, {"Li", "l2", "3"}}}
	const unchanged = "[name file mark] [[Bo b 1] [Li l1 2] [Li l2 3]]"
	for name, test := range map[string]struct {
		earlier, want string
		whole         bool
	}{
		"late work":       {"name,file,mark\nLi,l1,2\n", unchanged, true},
		"an added column": {"name;mine;file;mark\nLi;good;l2;3\nLi;;l1;2\n", "[name file mark mine] [[Bo b 1 ] [Li l1 2 ] [Li l2 3 good]]", true},
		"with no heading": {"name,file,mark\nBo,b,1,see me\n", "[name file mark ] [[Bo b 1 see me] [Li l1 2 ] [Li l2 3 ]]", true},
		"a changed cell":  {"name,file,mark\nBo,b,9\n", unchanged, false},
		"an added row":    {"name,file,mark\nCy,,4\n", unchanged, false},
		"either namesake": {"name,file,mark,mine\nLi,l0,2,good\n", "[name file mark mine] [[Bo b 1 ] [Li l1 2 ] [Li l2 3 ]]", false},
		"a title":         {"Autumn\nname,file,mark\nBo,b,1\n", unchanged, false},
		"something else":  {"my notes", unchanged, false},
		"an old encoding": {"name,file,mark,mine\nBo,b,1,tr\xe8s bien\n", unchanged, false},
	} {
		merged, whole := fresh.merge([]byte(test.earlier), []string{"name", "file"}, 1)
		if got := fmt.Sprint(merged.Columns, merged.Rows); got != test.want || whole != test.whole {
			t.Errorf("%s: got %s, %v; want %s, %v", name, got, whole, test.want, test.whole)
		}
	}
}

func TestOnlyOurOwnCellsAreMadeHarmless(t *testing.T) {
	fresh := Table{Columns: []string{"name", "date", "date"}, Rows: [][]string{{"=Bo", "1", "2"}}}
	const earlier = "\uFEFFname,date,date,mine\r\n'=Bo,1,2,\"=B2*2\r\nsee  me\"\r\n"
	if got := fresh.Over([]byte(earlier), []string{"name"}, 1); string(got.CSV) != earlier || !got.HasAdded || !got.IsWhole {
		t.Errorf("got %q, %v, %v", got.CSV, got.HasAdded, got.IsWhole)
	}
}
