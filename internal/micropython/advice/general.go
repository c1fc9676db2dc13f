package advice

import (
	"strings"

	"bitcade/internal/emulator/model"
)

// hints say what exceptions mean. The first whose type matches, and whose clue is in the message, is used.
var hints = []struct{ kind, clue, hint string }{
	{"NameError", "before assignment", "A function reads a variable before giving it a value. If it is meant to be one from outside the function, declare it `global` there."},
	{"NameError", "", "Python does not know this name. Check its spelling and capitals, and that it is given a value or imported before this line."},
	{"IndentationError", "", "The start of this line does not line up with the lines around it."},
	{"SyntaxError", "", "Python cannot read this line. The mistake is on it, or somewhere before it."},
	{"AttributeError", "'NoneType'", isNone},
	{"AttributeError", "", "This thing has nothing by the name after the dot. Check its spelling and capitals, and that it is the thing you meant."},
	{"ImportError", "", "The board has no module or name like this. It has only MicroPython's own modules and the files that come with main.py."},
	{"TypeError", "argument", "A function was given too many values, too few, or one of the wrong kind."},
	{"TypeError", "callable", "There are brackets after something that is not a function."},
	{"TypeError", "NoneType", isNone},
	{"TypeError", "convert float to int", needsWhole},
	{"TypeError", "integers, not float", needsWhole},
	{"TypeError", "'int' object to str", needsText},
	{"TypeError", "'float' object to str", needsText},
	{"TypeError", "convert str to", "A number is needed here, and this is text. int() turns digits into a number."},
	{"TypeError", "cannot be modified", "A built-in image cannot be changed. Change a copy, as in Image.HEART.copy()."},
	{"TypeError", "", "A value is not of a kind that can be used here."},
	{"ValueError", "invalid syntax for", "int() or float() was given text that is not such a number."},
	{"ValueError", offDisplay, "That pixel is off the display: x and y go from 0 to 4."},
	{"ValueError", "brightness out of bounds", "Brightness goes from 0 to 9."},
	{"ValueError", "in display mode", "The display is using that pin. display.off() frees it."},
	{"ValueError", "in button mode", "That pin belongs to a button."},
	{"ValueError", "in i2c mode", "Pins 19 and 20 are kept for I2C. Use another pin."},
	{"ValueError", "radio is not enabled", "The radio is off. Call radio.on() first."},
	{"ValueError", "", "A value is of the right kind, but not one that can be used here."},
	{"IndexError", "out of range", "There is no item at that position. Positions start at 0, so the last is one less than the length."},
	{"IndexError", "", "There is no item to take. The list may be empty."},
	{"KeyError", "", "What was looked for is not in the dictionary or the set. Test with `in` first."},
	{"ZeroDivisionError", "", "The program divided by zero."},
	{"OverflowError", "", "A number is too big to be used here."},
	{"AssertionError", "", "The condition after `assert` was false."},
	{"RuntimeError", "recursion", "Calls inside calls went too deep for the board's small stack. If a function calls itself, use a loop instead."},
	{"OSError", "ENODEV", noDevice},
	{"OSError", "I2C", noDevice},
	{"OSError", "ENOENT", noFile},
	{"OSError", "file not found", noFile},
	{"OSError", "", "A file or a device could not be used."},
}

const (
	offDisplay = "index out of bounds"

	isNone     = "A value here is None, which is what a function gives when it has nothing to give."
	needsWhole = "A whole number is needed here. Divide with // instead of /, or use int()."
	needsText  = "Text and a number are mixed here. str() turns a number into text, and int() turns digits into a number."
	noDevice   = "Nothing answered at that I2C address. Nothing is attached to the emulated board's I2C pins."
	noFile     = "The board has no file of that name."
)

func (s scene) general() string {
	switch {
	case s.Type == "MemoryError" && s.board == model.V1:
		return "The program needs more memory than the board has. Its code counts too. Shorten the program, keep fewer lists and strings, or use a V2, which has 64 KB."
	case s.Type == "MemoryError":
		return "The program needs more memory than the board has. Keep fewer or shorter lists and strings, and look for one that grows for ever."
	case s.Message == offDisplay && len(s.line.Tokens) > 0 && strings.Contains(s.file.Source, "AudioFrame") && !s.line.Has("display"):
		return "" // a frame of sound uses the same words
	}
	for _, h := range hints {
		if h.kind == s.Type && strings.Contains(s.Message, h.clue) {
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
