package hardware

// Postures are the gestures that last, with the tilt in milli-g that each leaves the board in.
var Postures = map[string][3]int{
	"up": {0, 1024, 0}, "down": {0, -1024, 0},
	"left": {-1024, 0, 0}, "right": {1024, 0, 0},
	"face up": {0, 0, -1024}, "face down": {0, 0, 1024},
}

// CalibrationNotice is given to a program that waits for the board to be tilted about.
const CalibrationNotice = "the program is waiting for its compass to be calibrated: calibrate does the tilting for you"
