package sheet

import "testing"

func TestTextIsNoFormulaAndNumbersStayNumbers(t *testing.T) {
	table := Table{
		Columns: []string{"=x", "Tür"},
		Rows:    [][]string{{"-5"}, {"-1.5e-07", "-1+2"}, {"\t@SUM(A1)", `a; "=1`}, {"two\nlines", "+1"}},
	}
	const want = "\uFEFF'=x,Tür\r\n-5,\r\n-1.5e-07,'-1+2\r\n'@SUM(A1),\"a;' \"\"=1\"\r\ntwo lines,'+1\r\n"
	if got := string(table.CSV()); got != want {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
