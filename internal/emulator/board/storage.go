package board

import (
	"bitcade/internal/support/sheet"
	"bitcade/internal/support/userfile"
	"bitcade/sim"
)

// Log returns a V2's data log as it is now. It must not be changed.
func (b *Board) Log() sheet.Table { return b.interfaceChip.Log() }

// Files returns the files that the runtime keeps in flash, and then the data log if there is one.
func (b *Board) Files() []userfile.File {
	files := b.watcher.Files()
	if log := b.Log(); len(log.Columns)+len(log.Rows) > 0 {
		files = append(files, userfile.File{Name: "MY_DATA.csv", Data: log.CSV()}) // a real board's drive has MY_DATA.HTM
	}
	return files
}

// logged reports a row. Only C++ can write cells that have no heading, and an event leaves those out.
func (b *Board) logged(cells []string) {
	columns := b.Log().Columns
	row := make([]sim.Variable, len(columns))
	for i, name := range columns {
		if row[i].Name = name; i < len(cells) {
			row[i].Value = cells[i]
		}
	}
	b.emit(sim.Event{Kind: sim.LogEvent, Row: &row})
}
