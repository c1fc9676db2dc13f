package program

import "bitcade/sim"

func builtIn(string) (sim.Game, bool) { return nil, false }

func builtInNames() []string { return nil }
