package tab

import (
	"errors"
	"fmt"
	"reflect"
	"time"

	"bitcade/internal/support/sheet"
	"bitcade/internal/support/userfile"
)

const (
	dataInterval  = 250 * time.Millisecond
	filesInterval = time.Second
	shownRows     = 200
)

// data is the one of "log", "printed" and "files" that the page has open.
type data struct {
	Of      string       `json:"of"`
	Columns []string     `json:"columns"`
	Rows    [][]string   `json:"rows"`  // the latest
	Total   int          `json:"total"` // of the rows
	Files   []listedFile `json:"files"`
}

type listedFile struct {
	Name string `json:"name"`
	Size int    `json:"size"`
}

// shownData is what the page has been told of the data, and when that was read.
type shownData struct {
	data
	at      time.Time
	atBoard time.Duration
}

func (p *playing) table(of string) sheet.Table {
	switch of {
	case "log":
		return p.Log()
	case "printed":
		return p.State().Serial.Numbers()
	}
	return sheet.Table{}
}

func (p *playing) showData(now time.Time, settled bool) {
	s, of, interval := &p.shown.data, p.wanted.Data, dataInterval
	if of == "files" {
		interval = filesInterval
	}
	if of == "" || of == s.Of && (p.Now() == s.atBoard || !settled && now.Sub(s.at) < interval) {
		return
	}
	table := p.table(of)
	d := data{
		Of: of, Columns: append([]string{}, table.Columns...), Total: len(table.Rows),
		Rows: append([][]string{}, table.Rows[max(len(table.Rows)-shownRows, 0):]...), Files: []listedFile{},
	}
	if of == "files" {
		for _, f := range p.Files() {
			d.Files = append(d.Files, listedFile{f.Name, len(f.Data)})
		}
	}
	if !reflect.DeepEqual(d, s.data) {
		p.send("data", d)
	}
	*s = shownData{d, now, p.Now()}
}

func (t *Tab) exportTable(of string) error {
	table := t.play.table(of)
	if len(table.Rows) == 0 {
		return errors.New("there are no rows yet")
	}
	t.offer(t.opened.fileName("-"+of+".csv"), table.CSV(), "")
	return nil
}

func (t *Tab) exportFile(name string) error {
	for _, f := range t.play.Files() {
		if f.Name == name {
			t.offer(userfile.SafeName(name), f.Data, "")
			return nil
		}
	}
	return fmt.Errorf("the board no longer has %q", name)
}
