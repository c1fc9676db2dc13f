package program

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/advice"
	"bitcade/internal/program/hexfile"
	"bitcade/sim"
)

// explain puts an exception in terms of the user's own source.
func (p *Program) explain(event *sim.Event, b model.Board) {
	files, _ := p.Source() // a hex may hold none
	event.Hint = advice.Explain(*event.Exception, b, files)
	if module, missing := strings.CutPrefix(event.Exception.Message, "no module named "); missing {
		event.Hint = cmp.Or(p.moduleLeftBehind(strings.Trim(module, "'")), event.Hint)
	}
	switch {
	case p.translated != nil:
		event.Hint = cmp.Or(advice.InGo(*event.Exception), event.Hint)
		p.inGo().Locate(event)
	case event.File == hexfile.MainPy && !isMainPy(p.Name) && p.leftBehind(hexfile.MainPy):
		event.Hint = strings.TrimSpace(fmt.Sprintf("That is in %s, which is main.py on the board. %s", p.Name, event.Hint))
	}
}

func (p *Program) moduleLeftBehind(module string) (hint string) {
	if !p.leftBehind(module + ".py") {
		return ""
	}
	return fmt.Sprintf("Only %s goes onto the board. To take %s.py too, give the folder that holds it and a main.py.", p.Name, module)
}

// leftBehind reports whether a file lies beside a .py that goes onto the board alone.
func (p *Program) leftBehind(name string) bool {
	if p.Kind != Python || p.path == "" || p.isFolder {
		return false
	}
	_, err := os.Stat(filepath.Join(filepath.Dir(p.path), name))
	return err == nil
}
