package tab

import (
	"bytes"
	"fmt"

	"bitcade/internal/emulator/model"
	"bitcade/internal/play/live"
	"bitcade/internal/program"
)

// A usbHex is a program as the page streams it to a real board.
type usbHex struct {
	Board   model.Board `json:"board"`
	Hex     string      `json:"hex"`
	HasRepl bool        `json:"hasRepl"`
}

// forUSB builds for the board that is plugged in, whichever is being emulated.
func (s *subject) forUSB(boardID uint16) (usbHex, error) {
	board := model.BoardWithID(boardID)
	if board == 0 {
		return usbHex{}, fmt.Errorf("what is plugged in is no micro:bit that bitcade knows: its board id is %04x", boardID)
	}
	if s.unusable != nil {
		return usbHex{}, s.unusable
	}
	build, err := s.program.Hex(program.Options{Board: board, Firmware: s.firmware})
	if err != nil {
		return usbHex{}, err
	}
	// DAPLink takes nothing after the end record, where MakeCode keeps its source.
	const endRecord = ":00000001FF"
	records, _, _ := bytes.Cut(bytes.ToUpper(build.Bytes()), []byte(endRecord))
	return usbHex{board, string(records) + endRecord + "\n", s.program.Kind != program.Hex || ownFirmware(s.program) != nil}, nil
}

// hear makes lines of a real board's serial output, as of the emulated one's. No data starts them afresh.
func (t *Tab) hear(data []byte) {
	if data == nil {
		t.realConsole = live.Console{}
	}
	t.realConsole.Print(string(data))
	t.send("heard", serial{t.realConsole.Tail(serialLines)})
}
