// Package gametest tests that a game is not only good Go, but will go to a board:
//
//	func TestTranslates(t *testing.T) { gametest.Translates(t) }
//
// Package sim tests how it plays.
package gametest

import "testing"

// Translates fails the test with all that `bitcade build` would refuse to translate
// in the package that is being tested. It needs no firmware.
func Translates(t testing.TB) {
	t.Helper()
	if err := translate(t); err != nil {
		t.Errorf("the game does not translate to MicroPython:\n%v", err)
	}
}
