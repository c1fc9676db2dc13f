package balance

import (
	"slices"

	"bitcade/games/deep"
)

// A star gives up everything, so the way to each can be planned by itself. The
// search goes breadth first through time. At each step every game that is kept
// makes every choice, and of the games that are much alike only the richest is kept.

// A planner is the limits of a person who thinks ahead.
type planner struct {
	patience int // the seconds that each choice is kept to
	knows    int // the powers that are used, as a number of stars
}

var person = planner{patience: 2, knows: deep.Nap}

// A choice is what to do until the next one. A ripe star is always shaken, and one that can be paid for is bought.
type choice struct {
	lean        int
	clicks, buy bool // B is pressed in the last second
}

// A path is a game and the choices that led to it.
type path struct {
	game   deep.Game
	chosen choice
	before *path
}

// plan returns the moves of a whole game.
func (p planner) plan() (moves []move) {
	var game deep.Game
	for game.Rows[deep.Stars] < deep.Win {
		for _, m := range p.toNextStar(game) {
			m.make(&game)
			moves = append(moves, m)
		}
	}
	return moves
}

func (p planner) toNextStar(from deep.Game) []move {
	choices := p.choices(from.Rows[deep.Stars])
	for paths := []*path{{game: from}}; ; {
		var kept []*path
		places := map[likeness]int{}
		for _, before := range paths {
			for _, c := range choices {
				next := path{before.game, c, before}
				if p.follow(c, &next.game, func(move) {}) {
					return p.movesOf(next)
				}
				like := likenessOf(&next.game)
				if i, known := places[like]; !known {
					places[like], kept = len(kept), append(kept, new(next))
				} else if wealth(&next.game) > wealth(&kept[i].game) {
					*kept[i] = next
				}
			}
		}
		paths = kept
	}
}

func (p planner) choices(stars int) (choices []choice) {
	powers := min(stars, p.knows)
	for _, lean := range []int{0, -1, 1} {
		if lean == 0 || powers >= deep.Tilt {
			choices = append(choices, choice{lean, true, false}, choice{lean, true, true})
		}
		if powers >= deep.Nap {
			choices = append(choices, choice{lean, false, false}, choice{lean, false, true})
		}
	}
	return choices
}

// follow makes the moves of a choice, and reports whether they bought a star.
func (p planner) follow(c choice, game *deep.Game, note func(move)) (star bool) {
	for second := 1; second <= p.patience && !star; second++ {
		m := move{lean: c.lean, buy: c.buy && second == p.patience || canBuyStar(game)}
		m.shake = p.knows >= deep.Shake && game.Glow() == deep.Ripe
		if c.clicks {
			if m.clicks = fastestHand; m.buy {
				m.clicks--
			}
		}
		note(m)
		star = m.make(game)
	}
	return star
}

func (p planner) movesOf(end path) (moves []move) {
	var choices []choice
	for ; end.before != nil; end = *end.before {
		choices = append(choices, end.chosen)
	}
	for _, c := range slices.Backward(choices) {
		p.follow(c, &end.game, func(m move) { moves = append(moves, m) })
	}
	return moves
}

// A likeness is equal for games that have much the same future.
type likeness struct{ level1, level2, level3, quiet int }

func likenessOf(game *deep.Game) likeness {
	return likeness{game.Rows[1], game.Rows[2], game.Rows[3], min(game.Quiet, deep.NapAfter)}
}

// wealth values work that has been begun as points, roughly by what it will have earned a little later.
func wealth(game *deep.Game) int {
	return game.Rows[deep.Points] + (1+game.Rows[deep.Stars])*(2*game.Begun[1]+4*game.Begun[2])
}

func canBuyStar(game *deep.Game) bool { return game.Rows[deep.Points] >= game.Price(deep.Stars) }
