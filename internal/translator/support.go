package translator

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// supportFunctions are what Python needs in order to behave as Go. A program
// gets those that it calls. $name stands for the name that one ends up with.
var supportFunctions = map[string]string{
	"checked": `
# Python would count a negative index from the end. In Go it is a mistake.
def $checked(index):
    if index < 0:
        raise IndexError("negative index")
    return index`,

	"divide": `
# Divides as Go does, rounding towards zero. Python's // rounds down.
def $divide(a, b):
    quotient = abs(a) // abs(b)
    return quotient if (a < 0) == (b < 0) else -quotient`,

	"remainder": `
# Go's remainder has the sign of a. Python's % gives it the sign of b.
def $remainder(a, b):
    return -(-a % abs(b)) if a < 0 else a % abs(b)`,

	"wrapped": `
# Overflows as a signed number of so many bits does.
def $wrapped(number, bits):
    half = 1 << (bits - 1)
    return (number + half) % (2 * half) - half`,

	"sliced": `
# items[start:stop], except that going past either end is a mistake, as in Go.
def $sliced(items, start, stop=None):
    if stop is None:
        stop = len(items)
    if not 0 <= start <= stop <= len(items):
        raise IndexError("slice out of range")
    return items[start:stop]`,

	"copy_into": `
# Copies as much of source as fits in items[start:stop], and returns how much.
def $copy_into(items, source, start=0, stop=None):
    count = min(len($sliced(items, start, stop)), len(source))
    items[start:start + count] = source[:count]
    return count`,

	"deleted": `
def $deleted(items, start, stop):
    $sliced(items, start, stop)  # fails if they are out of range
    return items[:start] + items[stop:]`,

	"inserted": `
def $inserted(items, index, more):
    return $sliced(items, 0, index) + more + items[index:]`,

	"index_of": `
def $index_of(items, item):
    return items.index(item) if item in items else -1`,

	"index_where":            fmt.Sprintf(indexWhere, "", "test(item)"),
	"index_where" + yielding: fmt.Sprintf(indexWhere, yielding, "(yield test(item))"),
	"without":                fmt.Sprintf(without, "", "test(item)"),
	"without" + yielding:     fmt.Sprintf(without, yielding, "(yield test(item))"),

	"split": `
def $split(text, separator):
    return text.split(separator) if separator else list(text)`,

	"character": `
# Like chr, but a number that is no character gives the replacement character.
def $character(code):
    if 0 <= code < 0xD800 or 0xDFFF < code <= 0x10FFFF:
        return chr(code)
    return "\ufffd"`,

	"runes": `
# Gives the byte offset and the code of each character, as Go's range does.
def $runes(text):
    offset = 0
    for letter in text:
        yield offset, ord(letter)
        offset += len(bytes(letter, "utf8"))`,

	"run_calls": `
# A V1 has stack for only six calls at once. So a function yields the call that
# it wants made, and this keeps the unfinished calls in a list.
def $run_calls(first):
    calls, result = [first], None
    while calls:
        try:
            calls.append(calls[-1].send(result))
            result = None
        except StopIteration as end:
            calls.pop()
            result = end.value
    return result`,

	"load_number": `
# A number that was never saved, or was damaged, counts as 0.
def $load_number(name):
    try:
        with open(name + "` + savedSuffix + `") as file:
            return int(file.read())
    except (OSError, ValueError):
        return 0`,

	"save_number": `
# Flash memory wears out, so an unchanged number is not written again.
def $save_number(name, number):
    if number != $load_number(name):
        with open(name + "` + savedSuffix + `", "w") as file:
            file.write(str(number))`,
}

// The support functions that call a test have a second form, for a test that is a generator.
const (
	yielding = "_yielding"

	indexWhere = `
def $index_where%s(items, test):
    for index, item in enumerate(items):
        if %s:
            return index
    return -1`

	without = `
def $without%s(items, test):
    kept = []
    for item in items:
        if not %s:
            kept.append(item)
    return kept`
)

func (e *emitter) support(name string, arguments ...code) code {
	return call(e.ourName(name), arguments...)
}

var supportName = regexp.MustCompile(`\$\w+`)

// supportUnits gives the support functions that the other units call.
func (e *emitter) supportUnits(others []unit) []unit {
	return needed(others, mapped(slices.Sorted(maps.Keys(supportFunctions)), func(name string) unit {
		source := supportName.ReplaceAllStringFunc(supportFunctions[name], func(name string) string { return e.ourName(name[1:]) })
		return unit{e.ourName(name), mapped(strings.Split(source, "\n")[1:], func(text string) line { return line{text: text} })}
	}))
}
