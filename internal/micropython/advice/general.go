package advice

import (
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/sim"
)

// hints explain exceptions without a look at the source. The first whose name matches, and whose clue is in the message, is used.
var hints = []struct{ name, clue, hint string }{
	{"NameError", "before assignment", "A function uses a variable before giving it a value. To change one from outside the function, declare it `global` there."},
	{"NameError", "", "Python does not know this name. Check its spelling and capitals, give it a value before this line, and start the program with `from microbit import *`."},
	{"IndentationError", "", "The spaces at the start of this line do not line up with the lines around it."},
	{"SyntaxError", "", "Python cannot read this line. Look here and on the line before for a missing colon, bracket or quote, or = where == is meant."},
	{"AttributeError", "", "This thing has nothing by the name after the dot. Check its spelling and capitals."},
	{"ImportError", "", "The board has no module or name like this. It has only MicroPython's own modules and the files that come with main.py."},
	{"TypeError", "argument", "A function was given too many values, too few, or one of the wrong kind."},
	{"TypeError", "float", "A whole number is needed here. Divide with // instead of /, or use int()."},
	{"TypeError", "callable", "There are brackets after something that is not a function. A variable may have taken a function's name."},
	{"TypeError", "", "A value is of the wrong kind, such as a number where text is needed. str() and int() convert between them."},
	{"ValueError", "invalid syntax for", "int() or float() was given text that is not a number."},
	{"ValueError", "index out of bounds", "That pixel is off the display: x and y go from 0 to 4."},
	{"ValueError", "brightness out of bounds", "Brightness goes from 0 to 9."},
	{"ValueError", " mode", "That pin is in use, most likely by the display or a button. display.off() frees the display's pins."},
	{"ValueError", "", "A value is of the right kind, but not one that can be used here."},
	{"IndexError", "", "There is no item at that position. Positions start at 0, so the last is one less than the length."},
	{"KeyError", "", "The dictionary has no such key. Test with `in` first, or use get()."},
	{"ZeroDivisionError", "", "The program divided by zero."},
	{"OverflowError", "", "A number is too big to be used here."},
	{"AssertionError", "", "The condition after `assert` was false."},
	{"RuntimeError", "recursion", "Functions called each other too deeply for the board's small stack. Use a loop instead of a function that calls itself."},
	{"OSError", "ENODEV", noDevice},
	{"OSError", "I2C", noDevice},
	{"OSError", "", "A file or a device could not be used. The file may not exist, or the board's storage may be full."},
}

const noDevice = "Nothing answered at that I2C address. Nothing is attached to the emulated board's pins."

func general(x sim.Exception, board model.Board) string {
	if x.Type == "MemoryError" {
		advice := "Keep fewer or shorter lists and strings, and look for one that grows for ever."
		if board == model.V1 {
			advice = "Its code counts too. Shorten the program, keep fewer lists and strings, or use a V2, which has 64 KB."
		}
		return "The program needs more memory than the board has. " + advice
	}
	for _, h := range hints {
		if h.name == x.Type && strings.Contains(x.Message, h.clue) {
			return h.hint
		}
	}
	return ""
}

// Crash explains a fault in MicroPython itself.
func Crash(board model.Board) string {
	if board == model.V1 {
		return "MicroPython itself has crashed, as it can on a V1 when memory runs out. Keep fewer lists and strings, avoid functions that call themselves, or use a V2."
	}
	return "MicroPython itself has crashed. The file may be damaged, or the program uses machine.mem32 or assembly wrongly."
}
