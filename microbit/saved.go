package microbit

import (
	"fmt"
	"regexp"
)

// savedName admits what can be a file's name on a board and a word in a script.
var savedName = regexp.MustCompile(`^[a-z0-9_]{1,32}$`)

// Load returns the number saved under name, or 0 if there is none. A name has
// up to 32 lower-case letters, digits and underscores.
func (b *Board) Load(name string) int {
	checkName(name)
	b.device.Work(pollCost)
	return b.device.Load(name)
}

// Save keeps a number for the next time the game is played. On a board it goes
// to flash memory, which wears out: save about once a minute at most.
func (b *Board) Save(name string, value int) {
	checkName(name)
	b.device.Save(name, value)
	b.device.Work(drawCost)
}

// OnQuit names a function to call when the player quits the game on a computer,
// in place of any named before. It may save, but not sleep. A real board loses
// power without warning and never calls it.
func (b *Board) OnQuit(save func()) {
	b.device.OnQuit = save
}

func checkName(name string) {
	if !savedName.MatchString(name) {
		panic(fmt.Sprintf("%q cannot name a saved number: use up to 32 of a-z, 0-9 and _", name))
	}
}
