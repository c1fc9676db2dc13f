package starter

import (
	"os"
	"testing"

	"bitcade/sim"
)

func TestScript(t *testing.T) {
	script, err := os.ReadFile("test.txt")
	if err != nil {
		t.Fatal(err)
	}
	if err := sim.Check(Play, string(script)); err != nil {
		t.Fatal(err)
	}
}
