// Package catalogue holds what is particular to each built-in game, so that
// nothing else needs to know which game it has.
package catalogue

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"bitcade/sim"
)

// A Game is what there is to know about a game. Of a user's own, that is at most its title and how it saves.
type Game struct {
	Name    string    // on the command line
	Title   string    // for people
	Tagline string    // what it is, for a menu
	HowTo   string    // how to play, in one line
	Rules   []string  // how to play, in full
	Preview sim.Frame // a typical moment
	Colours Colours

	IsFormer bool // another has taken its place, so a menu offers it only to someone who has a save of it

	Folder, Entry string // its source under games/, and the function that plays it
	Play          sim.Game

	HeldKey     HeldKey
	Readout     Readout // as at power-on; nil for a game that shows no numbers
	Save        string  // the name of its save; "" for a program that has none
	SavesAtQuit bool

	// IsBehind reports whether a save has less progress than another. Without it, each number is compared.
	IsBehind func(save, other map[string]int) bool

	Timed     bool   // it can be lost while its rules are being read
	ScoreText string // what it scrolls before a round's score; "" for a game without rounds
	SavedBest string // the saved number that is its best score, if it keeps one
}

// Colours are a game's own, as #rrggbb: one that shows on black, and one that shows on white.
type Colours struct {
	Bright string `json:"bright"`
	Deep   string `json:"deep"`
}

// Score returns the score that an event tells of, or 0.
func (g Game) Score(event sim.Event) (score int) {
	if event.Kind == sim.SavedEvent && event.Text == g.SavedBest {
		return event.Value
	}
	if digits, ok := strings.CutPrefix(event.Text, g.ScoreText); ok && event.Kind == sim.TextEvent && g.ScoreText != "" {
		score, _ = strconv.Atoi(digits)
	}
	return score
}

// A HeldKey says what to make of auto-repeat from a keyboard that reports no key-ups.
type HeldKey uint8

const (
	// LongPress keeps the button down while the repeats last. Since the key's
	// first press has ended by the time they begin, the board sees two.
	LongPress HeldKey = iota

	// ManyPresses is for a game of counted presses, where to lose one is worse
	// than to gain one. Only A+B is ever taken for a held key.
	ManyPresses

	// OnePress is for a game in which each press is a move. It drops the repeats,
	// and pays for that by delaying a tap that may be the first of them.
	OnePress
)

// A Readout gives a game's numbers in digits. It never changes, so it can be kept for a rewind.
type Readout interface {
	After(sim.Event) Readout
	Rows() []Reading // from top to bottom
	Found() []string // the rules that have come to light, oldest first

	// Save returns what the game would save at a time, going by its display and by what it has saved.
	Save(saved map[string]int, now time.Duration) map[string]int
}

// A Reading is one row of the display.
type Reading struct {
	Label  string `json:"label"`
	Value  int    `json:"value"`
	Price  int    `json:"price"`  // of one more, paid from the row above; 0 if it is not for sale
	Needs  int    `json:"needs"`  // what the row above must hold for that
	Advice string `json:"-"`      // the same in words
	Brief  string `json:"brief"`  // what to do about it, in two words
	CanBuy bool   `json:"canBuy"` // what Brief says can be done now
}

// Menu returns the games that a menu offers, with the former ones last.
func Menu() []Game { return []Game{asteroidsGame, deepGame, bugGame, clickerGame} }

// Names returns the names of the menu's games.
func Names() (names []string) {
	for _, game := range Menu() {
		names = append(names, game.Name)
	}
	return names
}

// Find returns the game with a name, which need not be on the menu.
func Find(name string) (Game, bool) {
	all := append(Menu(), originalClickerGame)
	if i := slices.IndexFunc(all, func(g Game) bool { return g.Name == name }); i >= 0 {
		return all[i], true
	}
	return Game{}, false
}
