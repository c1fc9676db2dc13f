package program

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/internal/support/simtest"
	"bitcade/internal/support/testenv"
	"bitcade/sim"
)

const fleetGame = `package game

import "bitcade/microbit"

type point struct{ posX, posY int }

type ship struct {
	point
	crewNames []string
	next      *ship
}

var bestScore = 7
var harbour = map[string]point{"home": {1, 2}}

func (s *ship) moveBy(list []int, stepCount int) {
	s.posX += list[stepCount-bestScore]
	EXTRA
}

func Play(b *microbit.Board) {
	flagShip := ship{point{3, 4}, []string{"Ada, [x]"}, nil}
	face := microbit.Heart
	sail := func(turnNumber int) {
		flagShip.moveBy([]int{10, 20}, turnNumber)
	}
	if bestScore := 1; bestScore > 0 {
		b.Display.Show(face)
	}
	old := harbour["home"]
	moved := old
	moved.posY++
	for turnNumber := 7; turnNumber > moved.posY; turnNumber-- {
		sail(turnNumber)
	}
}
`

func onEachFirmware(t *testing.T, test func(*testing.T, Options)) {
	for _, f := range []struct {
		name  string
		board model.Board
		path  func(testing.TB) string
	}{{"1.0.1", model.V1, testenv.MicroPython101}, {"1.1.1", model.V1, testenv.MicroPython111}, {"2.1.2", model.V2, testenv.MicroPython212}} {
		t.Run(f.name, func(t *testing.T) {
			t.Parallel()
			test(t, Options{Board: f.board, Firmware: realFirmware(t, f.path(t))})
		})
	}
}

// fleets has the game packed, and with a recursion that also makes its functions generators.
func fleets(t *testing.T) []*Program {
	var programs []*Program
	for _, extra := range []string{"", "if stepCount > 99 { s.moveBy(list, 0) }"} {
		p := must(FromFile("fleet.go", []byte(strings.Replace(fleetGame, "EXTRA", extra, 1))))(t)
		if form := must(p.translated())(t).Modules; form.Shared == "" || (form.Runner == "") != (extra == "") {
			t.Fatalf("with %q it has another form", extra)
		}
		programs = append(programs, p)
	}
	return programs
}

func started(t *testing.T, p *Program, o Options) sim.Machine {
	machine, _, err := p.Start(o)
	if err != nil {
		t.Fatal(err)
	}
	return machine
}

func TestScriptsSpeakGo(t *testing.T) {
	const script = `expect line 28 within 3s; expect var bestScore 1
		step; expect line 30; expect var bestScore 7; expect var harbour "{'home': point(posX=1, posY=2)}"
		expect line 32; expect var moved point(posX=1, posY=2)
		expect line fleet.go:17; expect var stepCount 7; inspect`
	const ship = "ship(point=point(posX=3, posY=4), crewNames=['Ada, [x]'], next=None)"
	const want = "ship.moveBy fleet.go:17 s=" + ship + " list=[10, 20] stepCount=7\n" +
		"Play.sail fleet.go:25 turnNumber=7 flagShip=" + ship + "\n" +
		"Play fleet.go:34 flagShip=" + ship + " face=Image('09090:99999:99999:09990:00900:') sail=<function Play.sail>" +
		" old=<not known> moved=point(posX=1, posY=3) turnNumber=7\n" +
		"<module> fleet.go:21 bestScore=7 harbour={'home': point(posX=1, posY=2)}\n"
	onEachFirmware(t, func(t *testing.T, o Options) {
		for _, p := range fleets(t) {
			if got := spelt(*simtest.Only(sim.StackEvent, simtest.Run(t, started(t, p, o), script))[0].Stack); got != want {
				t.Errorf("got:\n%swant:\n%s", got, want)
			}
		}
	})
}

func spelt(stack []sim.Call) (text string) {
	for _, call := range stack {
		text += fmt.Sprintf("%s %s:%d", call.Function, call.File, call.Line)
		for _, v := range call.Vars {
			text += " " + v.Name + "=" + v.Value
		}
		text += "\n"
	}
	return text
}

func TestGoErrorsHaveGosCallsAndValues(t *testing.T) {
	const values = "s was ship(point=point(posX=13, posY=4), crewNames=['Ada, [x]'], next=None)\nlist was [10, 20]\nstepCount was 6\nbestScore was 7"
	onEachFirmware(t, func(t *testing.T, o Options) {
		for _, p := range fleets(t) {
			_, end := outcome(t, p, o)
			if end.Text != "fleet.go line 17: IndexError: negative index" || end.Exception.Values() != values || end.Exception.RaisedAt == 0 {
				t.Fatalf("got %q with\n%s", end.Text, end.Exception.Values())
			}
			if stack := end.Exception.Stack; len(stack) != 4 || stack[1].Function != "Play.sail" || stack[2].Line != 34 {
				t.Errorf("the stack is:\n%s", spelt(stack))
			}
		}
	})
}

func TestErrorInALoopsTestIsOnTheLoopsLine(t *testing.T) {
	const source = "package game\nimport \"bitcade/microbit\"\nfunc Play(b *microbit.Board) {\nrow, i := []int{1}, 0\nfor row[i] > 0 {\ni++\n}\n}"
	onEachFirmware(t, func(t *testing.T, o Options) {
		if _, end := outcome(t, must(FromFile("game.go", []byte(source)))(t), o); end.Line != 5 || end.Exception.Values() != "row was [1]\ni was 1" {
			t.Errorf("got %q with\n%s", end.Text, end.Exception.Values())
		}
	})
}

func TestBuiltInGamesHaveGosLines(t *testing.T) {
	onEachFirmware(t, func(t *testing.T, o Options) {
		for _, name := range []string{"bug", "clicker"} {
			p := must(Open(name))(t)
			events := simtest.Run(t, started(t, p, o), "wait 1500ms; step; inspect")
			stack, lines := *simtest.Only(sim.StackEvent, events)[0].Stack, p.Lines(o.Board)
			if len(stack) < 2 || stack[len(stack)-2].Function != "Play" || !slices.Contains(lines, Place{stack[0].File, stack[0].Line}) {
				t.Errorf("%s is at:\n%s", name, spelt(stack))
			}
		}
	})
}

const loweredGame = `package game

import ("slices"; "bitcade/microbit")

type scene interface{ run(lives *int) }
type title struct{ page int }
type stack[T any] []T

func (s *stack[T]) push(item T) {
	*s = append(*s, item)
}

func (t title) run(lives *int) {
	var seen stack[float64]
	for _, page := range slices.All([]int{t.page}) {
		seen.push(float64(*lives-page) / 2)
	}
}

func Play(b *microbit.Board) {
	var now, next scene = title{2}, nil
	cards, lives := []int{1, 2, 3}, 3
	hand := cards[1:]
	hand[0] = 9
	now.run(&lives)
	next.run(&cards[0])
}
`

func TestLoweredGoKeepsItsLinesAndNames(t *testing.T) {
	const want = "stack[float64].push game.go:10 s=[] item=0.5\n" +
		"title.run game.go:16 page=2 lives=3 seen=[]\n" + // the loop's body
		"title.run game.go:15 t=title(page=2) lives=3 seen=[]\n" +
		"Play game.go:25 now=title(page=2) next=None cards=[1, 9, 3] lives=3 hand=[9, 3]\n" +
		"<module> game.go:20\n"
	p := must(FromFile("game.go", []byte(loweredGame)))(t)
	onEachFirmware(t, func(t *testing.T, o Options) {
		events := simtest.Run(t, started(t, p, o), "expect line 10 within 3s; inspect")
		if got := spelt(*simtest.Only(sim.StackEvent, events)[0].Stack); got != want {
			t.Errorf("got:\n%swant:\n%s", got, want)
		}
		if _, end := outcome(t, p, o); !strings.HasPrefix(end.Text, "game.go line 26: ") {
			t.Errorf("the nil interface gives %q", end.Text)
		}
	})
}
