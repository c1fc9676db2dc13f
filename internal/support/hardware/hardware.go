// Package hardware names the parts of a micro:bit that scripts, machines and front ends must agree on.
package hardware

// EdgePins are the numbers of the edge connector's pins. 17 and 18 are the supply.
var EdgePins = []int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 19, 20}

// FullLevel is a pin's level at the supply's voltage.
const FullLevel = 1023

// Gestures are those that the runtimes know, by MicroPython's names.
var Gestures = []string{"shake", "up", "down", "left", "right", "face up", "face down", "freefall", "3g", "6g", "8g"}
