package emit

import (
	_ "embed"
	"go/ast"
	"strings"

	"bitcade/internal/translator/emit/names"
	"bitcade/internal/translator/py"
)

// boardSource has the support functions for the calls of package microbit that take more than a line of Python.
//
//go:embed board.py
var boardSource string

func (e *emitter) boardCall(x *ast.CallExpr, name string) py.Expr {
	switch name {
	case "Display.Show":
		return py.Name("display").Method("show", e.shown(x.Args[0]))
	case "Board.Load", "Board.Save":
		return e.support(e.method(x)+"_number", e.arguments(x)...)
	case "Board.Random":
		return py.Name("random").Method("randint", e.arguments(x)...)
	case "Board.Tone":
		return py.Name("music").Method("pitch", e.arguments(x)...)
	case "Board.StartTone":
		return py.Name("music").Method("pitch", append(e.arguments(x), py.Keyword("wait", py.False))...)
	case "Board.Melody":
		return py.Name("music").Method("play", e.arguments(x)[0].Method("split"))
	case "Board.StartMelody":
		return py.Name("music").Method("play", e.arguments(x)[0].Method("split"), py.Keyword("wait", py.False))
	case "Display.StartScroll":
		return py.Name("display").Method("scroll", append(e.arguments(x), py.Keyword("wait", py.False))...)
	case "Board.LightLevel":
		return py.Name("display").Method("read_light_level")
	case "Board.Heading":
		return py.Name("compass").Method("heading")
	// A V1 lacks the next two. Reached through the module, they stop it at their own line and not at an import.
	case "Board.SoundLevel":
		return py.Name("microbit").Dot("microphone").Method("sound_level")
	case "Logo.IsTouched":
		return py.Name("microbit").Dot("pin_logo").Method("is_touched")
	case "Radio.Join":
		return e.support("join_group", e.arguments(x)...)
	case "Radio.Send", "Radio.Receive":
		return e.support(e.method(x)+"_message", e.arguments(x)...)
	case "Accelerometer.WasShaken":
		return py.Name("accelerometer").Method("was_gesture", py.Str("shake"))
	}
	switch part, _, _ := strings.Cut(name, "."); part {
	case "Board":
		return py.Call(e.method(x), e.arguments(x)...)
	case "Button":
		return e.expression(e.Src.ReceiverOf(x)).Method(e.method(x))
	case "Pin":
		return e.pinCall(x, e.expression(e.Src.ReceiverOf(x)))
	default:
		return py.Name(names.SnakeCase(part)).Method(e.method(x), e.arguments(x)...)
	}
}

var pinMethods = map[string]string{"set": "write_digital", "set_level": "write_analog", "level": "read_analog", "is_touched": "is_touched"}

func (e *emitter) pinCall(x *ast.CallExpr, pin py.Expr) py.Expr {
	switch name := e.method(x); {
	case name == "is_high":
		return py.Infix(pin.Method("read_digital"), "==", py.Int(1))
	case pinMethods[name] != "":
		return pin.Method(pinMethods[name], e.arguments(x)...)
	default:
		return e.support(name, append([]py.Expr{pin}, e.arguments(x)...)...)
	}
}
