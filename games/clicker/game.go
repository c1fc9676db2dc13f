package clicker

// A Game is the numbers on the display and the rules that change them.
type Game struct {
	Rules   Rules
	Rows    [Levels + 1]int // points, then the generators of each level
	Seconds int             // played so far
}

// Click adds a point for each press.
func (g *Game) Click(presses int) {
	g.add(0, presses)
}

// add changes a row, which stays within what the display can show.
func (g *Game) add(row, amount int) {
	g.Rows[row] = min(max(g.Rows[row]+amount, 0), Most)
}

// Price is what the next generator of a level costs, from the row above.
func (g *Game) Price(level int) int {
	return g.Rules.Cost[level-1] + g.Rules.Growth[level-1]*g.Rows[level]
}

// CanBuy reports whether a generator of a level can be paid for. The last point
// may be spent, but never the last generator of a row.
func (g *Game) CanBuy(level int) bool {
	left := g.Rows[level-1] - g.Price(level)
	return g.Rows[level] < Most && (left > 0 || left == 0 && level == 1)
}

// Buy buys all it can, highest level first. It returns the highest level bought, or 0.
func (g *Game) Buy() int {
	highest, top := 0, Levels
	for level := g.bestBuy(top); level > 0; level = g.bestBuy(top) {
		g.add(level-1, -g.Price(level))
		g.add(level, 1)
		highest = max(highest, level)
		if g.Rules.OneEach {
			top = level - 1
		}
	}
	return highest
}

// bestBuy returns the highest level up to top that can be bought, or 0.
func (g *Game) bestBuy(top int) int {
	for level := top; level > 0; level-- {
		if g.CanBuy(level) {
			return level
		}
	}
	return 0
}

// Tick lets a second pass, in which the generators work.
func (g *Game) Tick() {
	g.Seconds++
	for row := range Levels {
		if g.Seconds%g.Rules.Period[row] == 0 {
			g.add(row, g.Rows[row+1])
		}
	}
}

// Won reports whether the goal has been reached.
func (g *Game) Won() bool {
	return g.Rules.Goal > 0 && g.Rows[Levels] >= g.Rules.Goal
}
