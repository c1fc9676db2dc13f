package deep

// The rows of the display. Between these two are the generators of levels 1 to 3.
const (
	Points = 0
	Stars  = 4
)

// Each star brings a power to light, which stays.
const (
	Drum  = 1 // a second with a press of A has two turns
	Shake = 2 // the next star ripens, and a shake harvests it
	Tilt  = 3 // leaning puts all the effort into points, or into generators
	Nap   = 4 // while the buttons are left alone, a second has three turns
	Win   = 5
)

const (
	Most     = 99999 // the largest number that a row can show
	Ripe     = 8     // the brightest glow
	Harvest  = 10    // turns
	NapAfter = 5     // seconds
)

// A Game is the numbers on the display and the rules that change them.
type Game struct {
	Rows    [Stars + 1]int
	Begun   [3]int // work towards the next one of each row
	Seconds int    // played so far
	Lean    int    // -1 to the left, 1 to the right, 0 flat
	Quiet   int    // seconds since the last press

	growth    int // turns since the last shake
	harvested int // turns to be added to this second
	drummed   bool
}

// Begin gives up everything but some stars, and with them one generator.
func (g *Game) Begin(stars int) {
	g.Rows = [Stars + 1]int{0, min(stars, 1), 0, 0, stars}
	g.Begun = [3]int{}
	g.growth, g.harvested = 0, 0
}

// Click is a press of A.
func (g *Game) Click() {
	g.add(Points, 1)
	g.Quiet, g.drummed = 0, true
}

// Price is what one more costs: a generator from the row above, and a star in points.
func (g *Game) Price(row int) int {
	owned := g.Rows[row]
	switch row {
	case 1:
		return 10 + 3*owned*owned
	case 2:
		return 3 + 2*owned*owned
	case 3:
		return 1 + 5*owned*owned
	}
	return [Win + 1]int{4000, 23000, 45000, 50000, Most, Most}[owned]
}

// Buy is a press of B. It buys a star if it can, and otherwise generators, highest
// level first. It returns Stars, or the highest level bought, or 0.
func (g *Game) Buy() int {
	g.Quiet = 0
	if g.Rows[Points] >= g.Price(Stars) {
		g.Begin(g.Rows[Stars] + 1)
		return Stars
	}
	bought := 0
	for row := 3; row > Points; row-- {
		for g.Rows[row-1] >= min(row, 2)*g.Price(row) { // never more than half of a row of generators
			g.add(row-1, -g.Price(row))
			g.add(row, 1)
			bought = max(bought, row)
		}
	}
	return bought
}

// Shake puts the glow out, and reports whether it was ripe.
func (g *Game) Shake() bool {
	if g.Glow() == Ripe {
		g.harvested = Harvest
	}
	g.growth = 0
	return g.harvested > 0
}

// Tick lets a second pass, in which each generator adds to the row above its own.
func (g *Game) Tick() {
	turns := 1
	if g.Napping() {
		turns = 3
	} else if g.drummed && g.Rows[Stars] >= Drum {
		turns = 2
	}
	if g.Rows[Stars] < Tilt {
		g.Lean = 0
	}
	for row, turnsEach := range [3]int{1, 25, 50} {
		work := (turns + g.harvested) * g.Rows[row+1]
		if row == Points {
			work *= (1 - g.Lean) * (1 + g.Rows[Stars])
		} else {
			work *= 1 + g.Lean
		}
		work += g.Begun[row]
		g.add(row, work/turnsEach)
		g.Begun[row] = work % turnsEach
	}
	g.growth += turns
	g.Seconds++
	g.Quiet++
	g.harvested, g.drummed = 0, false
}

// Napping reports whether the buttons have been left alone for long enough.
func (g *Game) Napping() bool {
	return g.Rows[Stars] >= Nap && g.Quiet >= NapAfter
}

// Glow is the brightness of the next star: 0, 2, 4, 6 and Ripe, for eight turns each, and then 0 again.
func (g *Game) Glow() int {
	if g.Rows[Stars] < Shake {
		return 0
	}
	return g.growth / 8 % 5 * 2
}

// add changes a row, which stays within what the display can show.
func (g *Game) add(row, number int) {
	g.Rows[row] = min(max(g.Rows[row]+number, 0), Most)
}
