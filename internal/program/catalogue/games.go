package catalogue

import (
	"bitcade/games/asteroids"
	"bitcade/games/bug"
	"bitcade/games/clicker"
	"bitcade/games/deep"
	"bitcade/sim"
)

var asteroidsGame = Game{
	Name:    "asteroids",
	Title:   "Asteroids",
	Tagline: "Dodge the falling rocks.",
	HowTo:   "Dodge the rocks: A moves the ship left, B moves it right.",
	Rules: []string{
		"Your ship is the bright light in the bottom row.",
		"A moves it left and B moves it right.",
		"Each rock that misses you is a point. From 10 points they fall faster.",
		"After a crash, either button starts again.",
	},
	Preview: sim.Frame{1: {0, 5}, 4: {0, 0, 9}},
	Colours: Colours{Bright: "#4cc9ff", Deep: "#0968b8"},
	Folder:  "asteroids", Entry: "Play", Play: asteroids.Play,
	Save: "asteroids", Timed: true, ScoreText: "Score: ", SavedBest: "best",
}

var deepGame = Game{
	Name:    "clicker-deep",
	Title:   "Star Clicker",
	Tagline: "Win five stars. Each one changes the game.",
	HowTo:   "A earns a point, B buys generators. Save up for a star, and see what it does.",
	Rules: []string{
		"A earns a point. B buys generators, and each level makes the row above it.",
		"Save up, and B buys a star. It takes all you have, but makes points faster and hides a power. Five stars win.",
		clickerGame.Rules[2],
		"Hold A and B for three seconds to start over.",
	},
	Preview: sim.Frame{{4, 1, 9, 2}, {3, 6}, {3}, {}, {9, 9, 4}},
	Colours: clickerGame.Colours,
	Folder:  "deep", Entry: "Play", Play: deep.Play,
	HeldKey: ManyPresses, Readout: deepReadout{},
	Save: "clicker-deep", SavesAtQuit: true, IsBehind: clickerIsBehind,
}

var clickerGame = Game{
	Name:    "clicker",
	Title:   "Clicker",
	Tagline: "Buy generators that make generators.",
	HowTo:   "A earns a point, B buys generators. Own ten of level 4 to win.",
	Rules: []string{
		"A earns a point. B buys every generator you can afford.",
		"Level 1 generators make points, and each higher level makes the level before it.",
		"Each row is a number: units on the left, and a brighter light for a bigger digit.",
		"Own ten of level 4 to win. Hold A and B for three seconds to start over.",
	},
	Preview: sim.Frame{{4, 1, 9, 2}, {3, 6}, {3}},
	Colours: Colours{Bright: "#ffbe3d", Deep: "#c2410c"},
	Folder:  "clicker", Entry: "Play", Play: clicker.Play,
	HeldKey: ManyPresses, Readout: clickerReadout{game: clicker.Game{Rules: clicker.Paced()}},
	Save: "clicker", SavesAtQuit: true, IsBehind: clickerIsBehind, IsFormer: true,
}

var originalClickerGame = Game{
	Name:    "clicker-original",
	Title:   "Clicker, original rules",
	Tagline: "The same game, over in minutes.",
	HowTo:   "A earns a point, B buys one generator of each level. Fill the display.",
	Rules: append([]string{"A earns a point. B buys one generator of each level, for 10 of the row above."},
		clickerGame.Rules[1:3]...),
	Preview: clickerGame.Preview,
	Colours: clickerGame.Colours,
	Folder:  "clicker", Entry: "PlayOriginal", Play: clicker.PlayOriginal,
	HeldKey: ManyPresses, Readout: clickerReadout{game: clicker.Game{Rules: clicker.Original()}},
	Save: "clicker-original", SavesAtQuit: true, IsBehind: clickerIsBehind,
}

var bugGame = Game{
	Name:    "bug",
	Title:   "Catch the Bug",
	Tagline: "How many can you catch in 20 seconds?",
	HowTo:   "Catch the bright bug: A left, B right, A+B down, shake up.",
	Rules: []string{
		"You are the dim light. Move onto the bright bug to catch it.",
		"A moves left, B right, A+B down and a shake up. The edges wrap round.",
		"Catch five in 20 seconds for a happy face.",
		"After a round, A plays again and B plays the hard round, where the bug jumps.",
	},
	Preview: sim.Frame{0: {4: 9}, 2: {2: 3}},
	Colours: Colours{Bright: "#5fdf8a", Deep: "#0f7a43"},
	Folder:  "bug", Entry: "Play", Play: bug.Play,
	HeldKey: OnePress, Save: "bug", Timed: true, ScoreText: "SCORE: ",
}
