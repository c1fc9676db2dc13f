package starter

import (
	"os"
	"testing"

	"bitcade/gametest"
	"bitcade/sim"
)

func TestTranslates(t *testing.T) { gametest.Translates(t) }

func TestScript(t *testing.T) {
	script, err := os.ReadFile("test.txt")
	if err != nil {
		t.Fatal(err)
	}
	if err := sim.Check(Play, string(script)); err != nil {
		t.Fatal(err)
	}
}
