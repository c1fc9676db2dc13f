// Package desk does the work behind the teacher's desk: it unpacks a class, plays each
// program and draws up the marks. The page keeps the class and the decisions, and has a
// clerk for each core. The server puts one behind a WebSocket, and the static site in a worker.
//
// A message is a line of JSON, and then any bytes that go with it. A clerk takes one request
// at a time, and asks the page for each file as it needs it, so no class is ever all in memory.
// The messages are private to one build; page/desk.d.ts has the same types.
package desk

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"runtime"

	"bitcade/internal/classroom/assignment"
	"bitcade/internal/classroom/intake"
	"bitcade/internal/classroom/lessons"
	"bitcade/internal/classroom/marks"
	"bitcade/internal/classroom/roster"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
)

// MaxMessageSize holds the listing of the most files that a class may have.
const MaxMessageSize = 64 << 20

// A Line carries messages to and from the page.
type Line interface {
	Send(message []byte) error
	Receive() ([]byte, error)
}

// Options connect a clerk to its host.
type Options struct {
	Firmware firmware.Source // the host's own, or nil; what the page gives comes first
	Edition  string          // changes whenever the host's verdicts could
}

type request struct {
	Type string `json:"type"`

	// A clerk remembers these, so the page sends each only when it has changed.
	Assignment *choice           `json:"assignment"`
	Edition    *string           `json:"edition"`
	Listings   []intake.Listing  `json:"listings"`
	Roster     *[]byte           `json:"roster"`
	Decisions  []marks.Decision  `json:"decisions"`
	Judged     map[string]judged `json:"judged"` // those that are new, by their work

	Given []given `json:"given"` // unpack
	Job   job     `json:"job"`   // judge
}

// A choice names a ready-made assignment, or the first of its files.
type choice struct {
	Name  string         `json:"name"`
	Files []program.File `json:"files"`
}

// A reply is a message to the page. It answers all but a hello and an answer.
type reply struct {
	Type    string `json:"type"`
	Value   any    `json:"value"`
	Problem string `json:"problem,omitempty"`

	NeedsFirmware bool `json:"needsFirmware,omitempty"`
}

type hello struct {
	Edition string `json:"edition"`
	Cores   int    `json:"cores"`
}

// A lesson is an assignment as the page lists it.
type lesson struct {
	Name    string   `json:"name"`
	Title   string   `json:"title"`
	Example string   `json:"example"` // of a hand-in's name
	Files   []string `json:"files"`   // that it was read from

	Partner *sentFile `json:"partner"` // the program on board 2, if it can be had as Python
}

type sentFile struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

type clerk struct {
	line     Line
	firmware firmware.Given
	ledger
}

// Serve answers the page until the line fails.
func Serve(ctx context.Context, line Line, o Options) {
	c := &clerk{line: line, firmware: firmware.Given{Fallback: o.Firmware}, ledger: ledger{judged: map[string]judged{}}}
	for err := c.send(reply{Type: "hello", Value: hello{o.Edition, runtime.GOMAXPROCS(0)}}, nil); err == nil; {
		var header, attached []byte
		if header, attached, err = c.receive(); err != nil {
			return
		}
		answer := reply{Type: "answer"}
		if answer.Value, err = c.obey(ctx, header, attached); err != nil {
			answer.Problem, answer.NeedsFirmware = err.Error(), errors.As(err, new(*firmware.MissingError))
		}
		err = c.send(answer, nil)
	}
}

func (c *clerk) obey(ctx context.Context, header, attached []byte) (any, error) {
	var r request
	if err := json.Unmarshal(header, &r); err != nil {
		return nil, err
	}
	switch r.Type {
	case "lessons":
		return readyMade(), nil
	case "firmware":
		_, err := c.firmware.Add(attached)
		return nil, err
	case "extract":
		added, err := c.firmware.Add(attached)
		return added.Files(), err
	case "roster":
		listed, err := roster.Parse(attached)
		return len(listed), err
	}
	if err := c.note(r); err != nil {
		return nil, err
	}
	switch r.Type {
	case "describe":
		return describe(c.assignment), nil
	case "decisions":
		return marks.Parse(c.assignment, attached)
	case "unpack":
		return c.unpack(r.Given)
	case "judge":
		return c.judge(ctx, r.Job)
	case "draw":
		return c.draw(ctx)
	case "gradebook":
		return c.table(ctx, marks.Gradebook)
	case "verdicts":
		return c.table(ctx, marks.Verdicts)
	}
	return nil, fmt.Errorf("there is no request %q", r.Type)
}

func readyMade() (all []lesson) {
	for _, name := range lessons.Names() {
		if a, err := lessons.Open(name, lessons.Among(nil)); err == nil {
			all = append(all, describe(a))
		}
	}
	return all
}

func describe(a *assignment.Assignment) lesson {
	l := lesson{a.Name, a.Title, a.FileName(3, "Smith"), []string{}, nil}
	if a.Partner != nil {
		if python, err := a.Partner.Python(); err == nil {
			l.Partner = &sentFile{"partner.py", python}
		}
	}
	for _, f := range a.Files {
		l.Files = append(l.Files, f.Name)
	}
	return l
}

func (c *clerk) send(r reply, attached []byte) error {
	header, err := json.Marshal(r)
	if err != nil {
		return err
	}
	return c.line.Send(append(append(header, '\n'), attached...))
}

func (c *clerk) receive() (header, attached []byte, err error) {
	message, err := c.line.Receive()
	header, attached, _ = bytes.Cut(message, []byte("\n"))
	return header, attached, err
}

// ask has the page do something in the middle of a request, and returns the bytes that it sends back.
func (c *clerk) ask(kind string, value any, attached []byte) ([]byte, error) {
	if err := c.send(reply{Type: kind, Value: value}, attached); err != nil {
		return nil, err
	}
	header, attached, err := c.receive()
	var answer reply
	if err == nil {
		err = json.Unmarshal(header, &answer)
	}
	if answer.Problem != "" {
		err = errors.New(answer.Problem)
	}
	return attached, err
}

// store loads the class's files from the page. It notes the first failure, which is no fault of a pupil's and must not end up in a mark.
func (c *clerk) store(unloaded *error) intake.Store {
	return func(sum string) ([]byte, error) {
		data, err := c.ask("load", sum, nil)
		*unloaded = cmp.Or(*unloaded, err)
		return data, err
	}
}
