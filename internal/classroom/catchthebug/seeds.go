package catchthebug

import "bitcade/internal/emulator/model"

// seeds are chosen for the cells that MicroPython then draws, two calls of
// randint(0, 4) to a cell. TestSeeds checks them. A program that draws its
// cells in another way just gets ordinary luck.
type seeds struct {
	// Five bugs that take few presses, the first well away from the cursor,
	// and no cell twice running.
	first int64
	spare []int64

	// Each of the first two cells comes up twice running. A program that does
	// not draw again puts the new bug under the cursor.
	twice int64
}

// earlyCatches is by when the twice seed has done its work.
const earlyCatches = 2

var seedsFor = map[model.Board]seeds{
	model.V1: {first: 1890, spare: []int64{1576, 1847, 2902}, twice: 17},
	model.V2: {first: 2572, spare: []int64{18, 36}, twice: 2710},
}
