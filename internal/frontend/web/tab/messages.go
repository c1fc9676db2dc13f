package tab

import (
	"bitcade/internal/emulator/model"
	"bitcade/internal/play/parts"
	"bitcade/internal/program/catalogue"
	"bitcade/internal/support/userfile"
)

// The messages are private to one build: the page and the Go code always ship
// together. page/messages.d.ts has the same types.

// MaxMessageSize is the size of a message with the largest file, in base64, and some edits.
const MaxMessageSize = userfile.MaxSize/3*4 + 2<<20

// A request is a message from the page. Its type says which fields count.
type request struct {
	Type string `json:"type"`

	openRequest
	Asked   int     `json:"asked"`  // not 0 for a question, and comes back in its answer
	On      int     `json:"on"`     // the board that an input is for; 0 is the chosen one
	Button  string  `json:"button"` // down, up
	X       int     `json:"x"`      // tilt, place
	Y       int     `json:"y"`
	Z       int     `json:"z"`
	Value   int     `json:"value"` // light, temperature, sound, heading, turn
	Text    string  `json:"text"`  // type, gesture, packet, join
	Speed   float64 `json:"speed"`
	Ms      int64   `json:"ms"` // seek
	Move    move    `json:"move"`
	Format  string  `json:"format"`  // export, build
	Data    []byte  `json:"data"`    // firmware, heard
	BoardID uint16  `json:"boardId"` // usb
	File    string  `json:"file"`    // complete, export
	Caret   int     `json:"caret"`

	Pin    int          `json:"pin"`    // turn
	Wiring parts.Wiring `json:"wiring"` // wire
	Wants  wants        `json:"wants"`  // want

	taskRequest
}

// wants are what the page is sent only while it asks for them.
type wants struct {
	Sound bool   `json:"sound"`
	Data  string `json:"data"` // as in a data message, or ""
}

// named is a program: an original, given by one of Game, Served and Files; edits; or both.
type named struct {
	Name   string   `json:"name"` // the project's
	Game   string   `json:"game"`
	Served bool     `json:"served"`
	Place  string   `json:"place"` // of a served program; "" is the first
	Files  []file   `json:"files"`
	Edits  []source `json:"edits"` // all the files in the editor; nil if they are the original's
}

type openRequest struct {
	named
	lineup
	ID int `json:"id"` // comes back in the answer

	Board model.Board    `json:"board"`
	Seed  int64          `json:"seed"`
	Saved map[string]int `json:"saved"`

	Another bool `json:"another"` // than the last program, so it starts at its own speed
	Wait    bool `json:"wait"`    // a timed game stops at its first picture

	Follow *follow `json:"follow"` // nil while the debugger is closed
	Replay *replay `json:"replay"` // nil unless a check is to play; it settles the board, the seed and the save
}

type file struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// A reply is a message to the page.
type reply struct {
	Type string `json:"type"`
	Body any    `json:"body"`
}

type hello struct {
	Games     []game    `json:"games"`
	Examples  []example `json:"examples"`
	Served    []choice  `json:"served"` // the programs that the server was given, one for each board
	MaxBoards int       `json:"maxBoards"`
	MaxBytes  int       `json:"maxBytes"`

	Parts    []string `json:"parts"`
	Pins     []int    `json:"pins"`
	Gestures []string `json:"gestures"`
}

type choice struct {
	Kind  string `json:"kind"`
	Name  string `json:"name"`
	Place string `json:"place"` // tells served programs of one name apart
}

type example struct {
	Title   string `json:"title"`
	Summary string `json:"summary"`
	Text    string `json:"text"`

	File     string `json:"file"`
	Boards   int    `json:"boards"`
	IsLesson bool   `json:"isLesson"`
}

type game struct {
	Name    string   `json:"name"`
	Title   string   `json:"title"`
	Tagline string   `json:"tagline"`
	HowTo   string   `json:"howTo"`
	Rules   []string `json:"rules"`
	Preview string   `json:"preview"`

	Colours  catalogue.Colours `json:"colours"`
	HasScore bool              `json:"hasScore"`
	IsFormer bool              `json:"isFormer"`
}

func describe(g catalogue.Game) game {
	return game{g.Name, g.Title, g.Tagline, g.HowTo, g.Rules, g.Preview.String(), g.Colours, g.ScoreText != "", g.IsFormer}
}

// opened answers an openRequest whose program could be read, whether or not it could be started.
// It also answers the choice of another board.
type opened struct {
	ID       int         `json:"id"`
	Chosen   int         `json:"chosen"`
	Game     *game       `json:"game"`
	Board    model.Board `json:"board"`
	Runtime  string      `json:"runtime"`
	Speed    float64     `json:"speed"`
	Problems []problem   `json:"problems"` // why it is not running
}

// An answer has a value or a problem.
type answer struct {
	Asked   int      `json:"asked"`
	Value   any      `json:"value"`
	Problem *problem `json:"problem,omitempty"`
}

// A reading is what the page makes a project of.
type reading struct {
	Name     string   `json:"name"`
	Sources  []source `json:"sources"`
	Revision string   `json:"revision"`
	ReadOnly string   `json:"readOnly"` // why the sources cannot be edited, or why there are none
	LeftOut  []string `json:"leftOut"`
}

type source struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// refused answers a request that changed nothing.
type refused struct {
	Request string  `json:"request"`
	ID      int     `json:"id"` // of an openRequest
	Problem problem `json:"problem"`
}

type problem struct {
	Text          string `json:"text"`
	Values        string `json:"values,omitempty"` // of the variables on its line
	Hint          string `json:"hint,omitempty"`
	File          string `json:"file,omitempty"`
	Line          int    `json:"line,omitempty"`
	NeedsFirmware bool   `json:"needsFirmware,omitempty"`
}

// A view is the board as the page shows it. It is sent when it changes.
type view struct {
	Frame    string              `json:"frame"`
	Picture  string              `json:"picture"` // the frame's name, if it has one
	Pressed  []string            `json:"pressed"`
	Tone     int                 `json:"tone"`
	Texts    []string            `json:"texts"`
	Past     bool                `json:"past"` // the program has moved on from the texts
	Best     int                 `json:"best"` // of the scores that this play has had or started with
	Notices  []string            `json:"notices"`
	Error    *problem            `json:"error"`
	Finished bool                `json:"finished"`
	Readout  []catalogue.Reading `json:"readout"`
	Found    []string            `json:"found"`
	Senses   map[string]int      `json:"senses"`

	FeelsForTouch bool `json:"feelsForTouch"`
	HasLog        bool `json:"hasLog"`
	UsesRadio     bool `json:"usesRadio"`
}

// A clock is the state of the timeline.
type clock struct {
	Ms      int64   `json:"ms"`
	End     int64   `json:"end"`
	Paused  bool    `json:"paused"`
	Rewound bool    `json:"rewound"`
	Waiting bool    `json:"waiting"` // paused at its first picture, until a button or a shake
	Walking bool    `json:"walking"` // paused, but for the steps of slow motion
	Speed   float64 `json:"speed"`
	Reached float64 `json:"reached"` // the true speed, if the computer cannot keep up; else 0
	Sampled bool    `json:"sampled"` // the sound comes as samples, not as tones

	Searching bool `json:"searching"` // the past, for a line; Pause gives that up
	Replaying bool `json:"replaying"` // a check is giving the inputs
}

type serial struct {
	Lines []string `json:"lines"`
}

// saved asks the page to store Numbers, if what it has is Over. If it has something
// else it answers with a "stored" request, whose ID is the same and whose Saved is that.
type saved struct {
	ID      int            `json:"id"`      // of the openRequest that began the play
	Numbers map[string]int `json:"numbers"` // nil to leave the save as it is
	Over    map[string]int `json:"over"`
	Always  bool           `json:"always"` // whatever it has
}

type download struct {
	file
	Note string `json:"note"`
}
