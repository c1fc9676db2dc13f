package program

import "bitcade/internal/support/sheet"

// Storage is what a machine keeps for its program. An emulated board has it.
type Storage interface {
	// Log returns a V2's data log as it is now, at no cost. It must not be changed.
	Log() sheet.Table

	// Files returns MicroPython's files as they are now, and then the data log as MY_DATA.csv if there is one.
	Files() []File
}

// StorageOf returns a machine's storage, which is empty if it has none.
func StorageOf(machine any) Storage {
	if storage, ok := machine.(Storage); ok {
		return storage
	}
	return noStorage{}
}

type noStorage struct{}

func (noStorage) Log() sheet.Table { return sheet.Table{} }
func (noStorage) Files() []File    { return nil }
