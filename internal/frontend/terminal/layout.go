package terminal

import "image"

const (
	gutter      = 2  // columns between the board and the panel
	tallestBody = 30 // rows

	// Widths of the panel.
	narrowPanel = 24
	gamePanel   = 36
	widePanel   = 43 // the least for typing or for reading an error
	serialPanel = 80
)

// A layout is where the parts of a game's screen go.
type layout struct {
	scale        scale
	size         image.Point
	board, panel image.Rectangle // and the footer is below both
}

// A panelNeed is the room that the panel can use.
type panelNeed struct {
	leastWidth, mostWidth int
	rows                  int
}

// arrange finds the largest board that leaves the panel its room, beside it or else below.
func arrange(room image.Point, need panelNeed) layout {
	const leastRows = 6
	for s := largest; ; s-- {
		board := rect(1, 0, s.boardSize().X, s.boardSize().Y) // a column to wobble in
		left := board.Max.X + gutter
		switch {
		case board.Dy() > room.Y && s > tiny:
		case room.X-left >= need.leastWidth || s == tiny && room.Y-board.Dy() < leastRows:
			panel := rect(left, 0, min(room.X-left, need.mostWidth), min(room.Y, max(board.Dy(), need.rows)))
			return layout{s, image.Pt(min(room.X, panel.Max.X), panel.Dy()), board, panel}
		case s == tiny || s <= 1 && board.Max.X <= room.X && room.Y-board.Dy() >= leastRows:
			panel := rect(0, board.Dy()+1, room.X, min(room.Y-board.Dy()-1, max(need.rows, 2*leastRows)))
			board = board.Add(image.Pt(max(room.X-board.Dx(), 0)/2-1, 0))
			return layout{s, image.Pt(room.X, panel.Max.Y), board, panel}
		}
	}
}
