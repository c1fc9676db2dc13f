package catchthebug

import (
	"flag"
	"fmt"
	"slices"
	"testing"

	"bitcade/internal/program"
	"bitcade/sim"
)

var findSeeds = flag.Int("find-seeds", 0, "list the seeds up to this one that would do for seeds.go")

// A dice gives the first numbers that randint(0, most) draws on some firmware.
type dice func(seed int64, most int) []int

func diceOf(t *testing.T, options program.Options) dice {
	return func(seed int64, most int) (numbers []int) {
		source := fmt.Sprintf("import random\nprint('<%%s>' %% ''.join(str(random.randint(0, %d)) for _ in range(14)))\n", most)
		options.Seed = seed
		machine, _, err := python(t, source).Start(options)
		if err != nil {
			t.Fatal(err)
		}
		defer machine.Close()
		for len(numbers) < 14 && machine.Now() < study {
			machine.RunUntil(machine.Now() + 10*ms)
			for _, event := range machine.Events() {
				for _, char := range event.Text {
					if event.Kind == sim.SerialEvent && '0' <= char && char <= '9' {
						numbers = append(numbers, int(char-'0'))
					}
				}
			}
		}
		return numbers[:14]
	}
}

func cellsOf(numbers []int) (cells []cell) {
	for pair := range slices.Chunk(numbers[:len(numbers)&^1], 2) {
		cells = append(cells, cell{pair[0], pair[1]})
	}
	return cells
}

func presses(from, to cell) int {
	s := from.strideTo(to)
	return max(s.dx, -s.dx) + (s.dy+side)%side
}

// isEasy reports whether five bugs take at most so many presses, with the
// first out of the cursor's row and column, and no cell twice running.
func (d dice) isEasy(seed int64, mostPresses int) bool {
	numbers := d(seed, 4)
	bugs, total, from := cellsOf(numbers), 0, middle
	for _, bug := range bugs[:passMark] {
		total, from = total+presses(from, bug), bug
	}
	repeats := func(cells []cell) bool { return len(slices.Compact(slices.Clone(cells))) < len(cells) }
	return bugs[0].x != middle.x && bugs[0].y != middle.y && total <= mostPresses && !repeats(bugs) && !repeats(cellsOf(numbers[1:]))
}

func (d dice) isSpare(seed int64) bool { return d.isEasy(seed, 14) }

// isFirst also spares a program that draws from 0 to 5 until it has had its five catches.
func (d dice) isFirst(seed int64) bool {
	return d.isEasy(seed, 12) && !slices.Contains(d(seed, 5)[:2*passMark+2], 5)
}

func (d dice) isTwice(seed int64) bool {
	bugs := cellsOf(d(seed, 4))
	return bugs[0] == bugs[1] && bugs[2] == bugs[3] && bugs[0] != bugs[2] && bugs[4] != bugs[3] &&
		bugs[0].y != middle.y && bugs[2] != middle && presses(middle, bugs[0]) <= 3 && slices.Contains(d(seed, 5), 5)
}

// The seeds are tied to the board's random number generator. If that ever changes, find new ones:
//
//	go test -run TestSeeds -v -find-seeds 3000
func TestSeeds(t *testing.T) {
	for name, find := range firmwares {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			options := find(t)
			d, s := diceOf(t, options), seedsFor[options.Board]
			if !d.isFirst(s.first) || !d.isTwice(s.twice) || slices.ContainsFunc(s.spare, func(seed int64) bool { return !d.isSpare(seed) }) {
				t.Errorf("the seeds %+v do not draw the cells that they were chosen for", s)
			}
			for seed := range int64(*findSeeds) {
				if easy, twice := d.isSpare(seed), d.isTwice(seed); easy || twice {
					t.Logf("%d: first %t, spare %t, twice %t: %v", seed, easy && d.isFirst(seed), easy, twice, cellsOf(d(seed, 4)))
				}
			}
		})
	}
}
