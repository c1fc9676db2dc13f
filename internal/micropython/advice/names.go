package advice

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/micropython/api"
	"bitcade/internal/support/suggest"
	"bitcade/sim"
)

var (
	missingName  = regexp.MustCompile(`(?:name|named|attribute) '?(\w+)`)
	makeCodeCall = regexp.MustCompile(`\b(basic\.(forever|pause|clear_screen|show_\w+)|input\.on_\w+|led\.(un)?plot|game\.create_sprite)\(`)
	definition   = regexp.MustCompile(`\b(?:def|class|for|import|as) (\w+)|(\w+)=[^=]`)
	memberAccess = regexp.MustCompile(`(\w+)\.(\w+)`)
)

const isMakeCode = "This is MakeCode's Python, which MicroPython cannot run. Download the project's .hex from MakeCode, and use that."

func nameIn(x sim.Exception) string {
	if match := missingName.FindStringSubmatch(x.Message); match != nil {
		return match[1]
	}
	return ""
}

func onlyOnV2(name string) string {
	return fmt.Sprintf("Only a micro:bit V2 has %s, and this is a V1.", name)
}

func didYouMean(word string, choices []string, prefix string) string {
	if meant := suggest.Misspelt(word, choices); meant != "" {
		return fmt.Sprintf("Did you mean %s%s? Spelling and capitals must match exactly.", prefix, meant)
	}
	return ""
}

func badName(name, code string, board model.Board) string {
	defined := definedIn(code)
	switch {
	case name == "":
		return ""
	case slices.Contains(defined, name):
		return fmt.Sprintf("%s has no value yet here. It gets one only later, or inside a function that does not declare it `global`.", name)
	case makeCodeCall.MatchString(code):
		return isMakeCode
	case slices.Contains(api.Modules, name) && !strings.Contains(code, name+"."):
		return "" // a variable that is named like a module, such as time
	case board == model.V1 && api.OnlyOnV2(name):
		return onlyOnV2(name)
	case slices.Contains(api.Members("microbit"), name) && !strings.Contains(code, "from microbit import*"):
		return fmt.Sprintf("%s comes from the microbit module. Start the program with `from microbit import *`.", name)
	case slices.Contains(api.Modules, name):
		return fmt.Sprintf("%[1]s is a module. Add `import %[1]s` at the top of the program.", name)
	case slices.Contains(api.Members("random"), name) && strings.Contains(code, name+"("):
		return fmt.Sprintf("Add `import random` at the top of the program, and write random.%s.", name)
	}
	return didYouMean(name, slices.Concat(defined, api.Members("microbit"), api.BuiltIns, api.Modules), "")
}

func definedIn(code string) (names []string) {
	for _, match := range definition.FindAllStringSubmatch(code, -1) {
		names = append(names, match[1]+match[2])
	}
	return names
}

func badMember(name, code string) string {
	if makeCodeCall.MatchString(code) {
		return isMakeCode
	}
	for _, access := range memberAccess.FindAllStringSubmatch(code, -1) {
		if owner := access[1]; access[2] == name {
			return didYouMean(name, api.Members(owner), owner+".")
		}
	}
	return ""
}

func badModule(name string, board model.Board) string {
	if board == model.V1 && api.OnlyOnV2(name) {
		return onlyOnV2(name)
	}
	return didYouMean(name, api.Modules, "")
}
