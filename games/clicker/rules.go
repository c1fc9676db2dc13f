package clicker

const (
	// Levels is the number of kinds of generator.
	Levels = 4

	// Most is the largest number that a row can show. Counts stop there.
	Most = 99999
)

// Rules set the pace. Each array starts with level 1. A generator is paid for
// from the row above its own, and adds to that row.
type Rules struct {
	Cost    [Levels]int // the price of the first one
	Growth  [Levels]int // what each one owned adds to the price
	Period  [Levels]int // the seconds it takes to make one thing
	OneEach bool        // a press buys at most one of each level
	Goal    int         // this many of level 4 win the game; 0 for no ending
}

// Paced returns the rules of a game that takes about half an hour.
func Paced() Rules {
	return Rules{
		Cost:   [Levels]int{10, 5, 20, 10},
		Growth: [Levels]int{1, 15, 20, 2},
		Period: [Levels]int{1, 1, 2, 30},
		Goal:   10,
	}
}

// Original returns the rules of the first version, which fill the display in minutes.
func Original() Rules {
	return Rules{
		Cost:    [Levels]int{10, 10, 10, 10},
		Period:  [Levels]int{1, 1, 1, 1},
		OneEach: true,
	}
}
