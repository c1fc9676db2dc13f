package advice

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"bitcade/internal/support/suggest"
)

var (
	missingName  = regexp.MustCompile(`(?:name|named|attribute) '(\w+)'`)
	makeCodeCall = regexp.MustCompile(`\b(basic\.(forever|pause|clear_screen|show_\w+)|input\.on_\w+|led\.(un)?plot|game\.create_sprite)\(`)
	starImport   = regexp.MustCompile(`\bfrom\s+microbit\s+import\s*\*`)
	definition   = regexp.MustCompile(`\b(?:def|class|for|import|as)\s+(\w+)|(\w+)\s*=[^=]`)
	memberAccess = regexp.MustCompile(`(\w+)\.(\w+)`)
)

const isMakeCode = "This is MakeCode's Python, which MicroPython cannot run. Download the project's .hex from MakeCode, and use that."

func (e Exception) name() string {
	if match := missingName.FindStringSubmatch(e.Message); match != nil {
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

func badName(e Exception, lines []string) string {
	name, code := e.name(), strings.Join(lines, "\n")
	defined := definedIn(code)
	switch {
	case name == "":
		return ""
	case slices.Contains(defined, name):
		return fmt.Sprintf("%s has no value yet here. It gets one only later, or inside a function that does not declare it `global`.", name)
	case makeCodeCall.MatchString(code):
		return isMakeCode
	case slices.Contains(modules, name) && !strings.Contains(code, name+"."):
		return "" // a variable that is named like a module, such as time
	case e.OnV1 && slices.Contains(v2Names, name):
		return onlyOnV2(name)
	case slices.Contains(microbitNames, name) && !starImport.MatchString(code):
		return fmt.Sprintf("%s comes from the microbit module. Start the program with `from microbit import *`.", name)
	case slices.Contains(modules, name):
		return fmt.Sprintf("%[1]s is a module. Add `import %[1]s` at the top of the program.", name)
	case slices.Contains(members["random"], name) && strings.Contains(code, name+"("):
		return fmt.Sprintf("Add `import random` at the top of the program, and write random.%s.", name)
	}
	return didYouMean(name, slices.Concat(defined, microbitNames, builtIns, modules), "")
}

func definedIn(code string) (names []string) {
	for _, match := range definition.FindAllStringSubmatch(code, -1) {
		names = append(names, match[1]+match[2])
	}
	return names
}

func badMember(e Exception, lines []string) string {
	code := strings.Join(lines, "\n")
	if makeCodeCall.MatchString(code) {
		return isMakeCode
	}
	name := e.name()
	for _, access := range memberAccess.FindAllStringSubmatch(code, -1) {
		if owner := access[1]; access[2] == name {
			return didYouMean(name, membersOf(owner), owner+".")
		}
	}
	return ""
}

func badModule(e Exception) string {
	name := e.name()
	if e.OnV1 && slices.Contains(v2Names, name) {
		return onlyOnV2(name)
	}
	return didYouMean(name, modules, "")
}
