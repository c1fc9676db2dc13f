package catchthebug

import (
	"bytes"
	"math/bits"
	"strings"

	"bitcade/internal/support/picture"
	"bitcade/sim"
)

// A mood is what a face says.
type mood string

const (
	noFace mood = ""
	happy  mood = "happy"
	sad    mood = "sad"
)

// A face is a still picture with a mood.
type face struct {
	span
	mood mood
}

const middleColumn = 0b00100

// moodOf recognises Image.HAPPY, SMILE and SAD, and faces drawn like them: a
// mouth that curves over the two lowest rows in use, with eyes or nothing above.
func moodOf(frame sim.Frame) mood {
	var rows []uint8
	for y := range side {
		rows = append(rows, lit(frame).row(y))
	}
	rows = bytes.TrimRight(rows, "\x00") // the dark ones
	if len(rows) < 3 || isSymbol(frame) {
		return noFace
	}
	above, upper, lower := rows[:len(rows)-2], rows[len(rows)-2], rows[len(rows)-1]
	for _, row := range above {
		if row&middleColumn != 0 && row != middleColumn { // neither eyes nor a nose
			return noFace
		}
	}
	switch {
	case isMouth(upper, lower):
		return happy
	case isMouth(lower, upper):
		return sad
	}
	return noFace
}

// isMouth reports whether one row has a mouth's corners, and the other its middle.
func isMouth(corners, middle uint8) bool {
	symmetric := func(row uint8) bool { return bits.Reverse8(row)>>(8-side) == row }
	open := corners&middleColumn == 0 || corners == 0b11111 && middle == 0b01110 // as in a grin
	return symmetric(corners) && symmetric(middle) && open && middle&middleColumn != 0 && bits.Len8(corners) > bits.Len8(middle)
}

// isSymbol reports whether a picture is a character, or a built-in image that is surely not meant for a face.
func isSymbol(frame sim.Frame) bool {
	name := picture.Name(frame)
	mayHaveMood := name == "Smile" || strings.HasSuffix(name, " face") && name != "Surprised face" && name != "Sleeping face"
	return name != "" && !mayHaveMood || picture.Character(frame) != 0
}
