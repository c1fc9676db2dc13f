package terminal

import (
	"image"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"bitcade/internal/play/parts"
	"bitcade/sim"
)

// The arrows are laid out for Catch the Bug, where A+B is down and a shake is up.
var buttonKeys = map[rune]sim.Button{
	'a': sim.A, tea.KeyLeft: sim.A,
	'b': sim.B, tea.KeyRight: sim.B,
	tea.KeySpace: sim.AB, tea.KeyDown: sim.AB,
	't': sim.Logo,
}

var tiltKeys = map[rune]tilt{
	'i': {towards: -tiltStep}, 'k': {towards: tiltStep},
	'j': {right: -tiltStep}, 'l': {right: tiltStep},
}

// mouseFinger stands for the mouse among the held keys.
const mouseFinger rune = -1

// A keyboard knows which keys are down, on a terminal that tells.
type keyboard struct {
	reportsUps bool
	held       map[rune]sim.Input // what each did as it went down
}

func (k *keyboard) hold(finger rune, down sim.Input) {
	if k.held == nil {
		k.held = map[rune]sim.Input{}
	}
	k.held[finger] = down
}

// keyCode names a key whatever the state of Shift and Caps Lock.
func keyCode(key tea.Key) rune {
	if key.BaseCode != 0 && key.Code > unicode.MaxASCII && unicode.IsLetter(key.Code) {
		return key.BaseCode // on a Greek or Cyrillic layout, the Latin letter in that place
	}
	return unicode.ToLower(key.Code)
}

func (a *app) keyDown(key tea.Key) tea.Cmd {
	if a.game != nil {
		a.game.remark = ""
	}
	code := keyCode(key)
	switch {
	case code >= tea.KeyLeftShift && code <= tea.KeyIsoLevel5Shift: // a modifier by itself
	case a.typing:
		return a.serialKey(key)
	case key.Mod.Contains(tea.ModCtrl):
		return a.controlKey(code)
	case code == 'q':
		return tea.Quit
	case a.game == nil:
		a.menuKey(code)
	case tiltKeys[code] != tilt{} && !a.help:
		a.lean(a.game.tilt().plus(tiltKeys[code]))
	case timeKeys[key.Text] != nil && !a.help:
		a.liftAll()
		timeKeys[key.Text](a.game)
	case turnKeys[key.Text] != nil && !a.help:
		if a.takesInput() {
			turnKeys[key.Text](a.game)
		}
	case key.IsRepeat:
	case a.help:
		a.help = false
		a.game.setPaused(a.wasPaused)
	case key.Text == "?":
		a.gameKey('h')
	default:
		a.gameKey(code)
	}
	return nil
}

func (a *app) controlKey(code rune) tea.Cmd {
	switch code {
	case 'c':
		return tea.Quit
	case 'z':
		a.liftAll()
		return tea.Suspend
	case 'l':
		return tea.ClearScreen
	}
	return nil
}

func (a *app) gameKey(code rune) {
	g := a.game
	switch code {
	case 's', tea.KeyUp:
		a.shake(a.boardOf(code))
	case 'v':
		a.chooseBoard(g.nextBoard())
	case 'o':
		a.lean(tilt{})
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		a.digitKey(code)
	case 'c':
		if a.takesInput() && g.Target.Board != 0 {
			g.Send(sim.Input{Kind: sim.Calibrate})
			g.remark = "The board will tilt itself when the compass asks for that."
		}
	case 'n':
		g.digits = !g.digits
	case 'd':
		g.showCode(!g.code)
	case 'p':
		g.setPaused(!g.Paused())
	case 'r':
		a.liftAll()
		g.restart()
	case 'h', tea.KeyF1:
		a.help, a.wasPaused = true, g.Paused()
		g.Pause()
	case tea.KeyTab, tea.KeyEnter:
		a.startTyping()
	case tea.KeyPgUp, tea.KeyPgDown:
		a.scroll(code)
	case 'm', tea.KeyEscape:
		if a.menu != nil {
			a.leaveGame()
		}
	default:
		a.press(code, buttonKeys[code])
	}
}

// takesInput lets someone who is stepping press a button, for the program to find at a later step.
func (a *app) takesInput() bool { return !a.help && (!a.game.Paused() || a.game.code) }

func (a *app) shake(board int) {
	switch {
	case !a.takesInput():
	case a.keyboard.reportsUps:
		a.game.Send(sim.Input{Kind: sim.Shake, Board: board})
	default:
		a.game.Tap(sim.Input{Kind: sim.Shake, Board: board})
	}
}

func (a *app) lean(t tilt) {
	if a.takesInput() && t != a.game.tilt() {
		a.game.Send(t.input())
	}
}

func (a *app) press(finger rune, buttons sim.Button) { a.pressOn(a.boardOf(finger), finger, buttons) }

func (a *app) pressOn(board int, finger rune, buttons sim.Button) {
	if !a.game.Boards()[board-1].Target.HasLogo() {
		buttons &^= sim.Logo
	}
	if a.game.Target.Board == 0 { // a game that runs as Go has no rings
		buttons &= sim.AB | sim.Logo
	}
	switch down := (sim.Input{Kind: sim.Hold, Button: buttons, Board: board}); {
	case buttons == 0 || !a.takesInput():
	case a.keyboard.reportsUps || finger == mouseFinger:
		a.keyboard.hold(finger, down)
		a.game.Send(down)
	default:
		a.game.Tap(down)
	}
}

// lift lets go of a key's buttons, but for those that another key still holds.
func (a *app) lift(finger rune) {
	down := a.keyboard.held[finger]
	delete(a.keyboard.held, finger)
	if parts.IsFinger(down) {
		a.game.Send(parts.Release(down.Pin))
	}
	buttons := down.Button
	for _, other := range a.keyboard.held {
		if other.Board == down.Board {
			buttons &^= other.Button
		}
	}
	if buttons != 0 {
		a.game.Send(sim.Input{Kind: sim.Release, Button: buttons, Board: down.Board})
	}
}

func (a *app) liftAll() {
	for finger := range a.keyboard.held {
		a.lift(finger)
	}
}

// A target is a part of the screen that a click acts on.
type target struct {
	area image.Rectangle
	do   func()
}

func (a *app) click(mouse tea.Mouse) {
	for _, t := range a.targets {
		if mouse.Button == tea.MouseLeft && image.Pt(mouse.X, mouse.Y).In(t.area) {
			t.do()
			return
		}
	}
}
