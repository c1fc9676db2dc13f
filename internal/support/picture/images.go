package picture

import "bitcade/microbit"

// A BuiltIn is one of MicroPython's images.
type BuiltIn struct {
	Name  string // as in Image.HAPPY
	Image microbit.Image
	Words string // for someone who cannot see it
}

// BuiltIns are all of them.
var BuiltIns = []BuiltIn{
	{"HEART", microbit.Heart, "Heart"},
	{"HEART_SMALL", microbit.HeartSmall, "Small heart"},
	{"HAPPY", microbit.Happy, "Happy face"},
	{"SMILE", microbit.Smile, "Smile"},
	{"SAD", microbit.Sad, "Sad face"},
	{"CONFUSED", microbit.Confused, "Confused face"},
	{"ANGRY", microbit.Angry, "Angry face"},
	{"ASLEEP", microbit.Asleep, "Sleeping face"},
	{"SURPRISED", microbit.Surprised, "Surprised face"},
	{"SILLY", microbit.Silly, "Silly face"},
	{"FABULOUS", microbit.Fabulous, "Fabulous face"},
	{"MEH", microbit.Meh, "Bored face"},
	{"YES", microbit.Yes, "Tick"},
	{"NO", microbit.No, "Cross"},
	{"CLOCK12", microbit.Clock12, "Clock hand at 12"},
	{"CLOCK1", microbit.Clock1, "Clock hand at 1"},
	{"CLOCK2", microbit.Clock2, "Clock hand at 2"},
	{"CLOCK3", microbit.Clock3, "Clock hand at 3"},
	{"CLOCK4", microbit.Clock4, "Clock hand at 4"},
	{"CLOCK5", microbit.Clock5, "Clock hand at 5"},
	{"CLOCK6", microbit.Clock6, "Clock hand at 6"},
	{"CLOCK7", microbit.Clock7, "Clock hand at 7"},
	{"CLOCK8", microbit.Clock8, "Clock hand at 8"},
	{"CLOCK9", microbit.Clock9, "Clock hand at 9"},
	{"CLOCK10", microbit.Clock10, "Clock hand at 10"},
	{"CLOCK11", microbit.Clock11, "Clock hand at 11"},
	{"ARROW_N", microbit.ArrowN, "Arrow up"},
	{"ARROW_NE", microbit.ArrowNE, "Arrow up and right"},
	{"ARROW_E", microbit.ArrowE, "Arrow right"},
	{"ARROW_SE", microbit.ArrowSE, "Arrow down and right"},
	{"ARROW_S", microbit.ArrowS, "Arrow down"},
	{"ARROW_SW", microbit.ArrowSW, "Arrow down and left"},
	{"ARROW_W", microbit.ArrowW, "Arrow left"},
	{"ARROW_NW", microbit.ArrowNW, "Arrow up and left"},
	{"TRIANGLE", microbit.Triangle, "Triangle"},
	{"TRIANGLE_LEFT", microbit.TriangleLeft, "Triangle on the left"},
	{"CHESSBOARD", microbit.Chessboard, "Chessboard"},
	{"DIAMOND", microbit.Diamond, "Diamond"},
	{"DIAMOND_SMALL", microbit.DiamondSmall, "Small diamond"},
	{"SQUARE", microbit.Square, "Square"},
	{"SQUARE_SMALL", microbit.SquareSmall, "Small square"},
	{"RABBIT", microbit.Rabbit, "Rabbit"},
	{"COW", microbit.Cow, "Cow"},
	{"MUSIC_CROTCHET", microbit.MusicCrotchet, "Crotchet"},
	{"MUSIC_QUAVER", microbit.MusicQuaver, "Quaver"},
	{"MUSIC_QUAVERS", microbit.MusicQuavers, "Two quavers"},
	{"PITCHFORK", microbit.Pitchfork, "Pitchfork"},
	{"XMAS", microbit.Xmas, "Christmas tree"},
	{"PACMAN", microbit.Pacman, "Pac-Man"},
	{"TARGET", microbit.Target, "Target"},
	{"TSHIRT", microbit.Tshirt, "T-shirt"},
	{"ROLLERSKATE", microbit.Rollerskate, "Roller skate"},
	{"DUCK", microbit.Duck, "Duck"},
	{"HOUSE", microbit.House, "House"},
	{"TORTOISE", microbit.Tortoise, "Tortoise"},
	{"BUTTERFLY", microbit.Butterfly, "Butterfly"},
	{"STICKFIGURE", microbit.Stickfigure, "Stick figure"},
	{"GHOST", microbit.Ghost, "Ghost"},
	{"SWORD", microbit.Sword, "Sword"},
	{"GIRAFFE", microbit.Giraffe, "Giraffe"},
	{"SKULL", microbit.Skull, "Skull"},
	{"UMBRELLA", microbit.Umbrella, "Umbrella"},
	{"SNAKE", microbit.Snake, "Snake"},
	{"SCISSORS", "99009:99090:00900:99090:99009", "Scissors"}, // not in 1.0.1, so Go games have no constant for it
}
