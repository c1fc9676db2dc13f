package desk

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"testing"

	"bitcade/internal/classroom/intake"
)

// A page sends one request, runs the clerk's errands, and hangs up at the answer.
type page struct {
	given []byte
	kept  map[string][]byte

	next    []byte
	value   json.RawMessage
	problem string
	read    int
}

func (p *page) Receive() (message []byte, err error) {
	if message, p.next = p.next, nil; message == nil {
		return nil, io.EOF
	}
	return message, nil
}

func (p *page) Send(message []byte) error {
	header, attached, _ := bytes.Cut(message, []byte("\n"))
	var r struct {
		Type, Problem string
		Value         json.RawMessage
	}
	err := json.Unmarshal(header, &r)
	switch sum := strings.Trim(string(r.Value), `"`); r.Type {
	case "keep":
		p.kept[sum], p.next = attached, []byte("{}")
	case "load":
		if p.next = append([]byte("{}\n"), p.kept[sum]...); p.kept[sum] == nil {
			p.next = []byte(`{"problem": "gone"}`)
		}
	case "read":
		var at piece
		err = errors.Join(err, json.Unmarshal(r.Value, &at))
		data := p.given[at.Offset:min(int(at.Offset)+at.Length, len(p.given))]
		p.next, p.read = append([]byte("{}\n"), data...), p.read+len(data)
	case "answer":
		p.value, p.problem = r.Value, r.Problem
	}
	return err
}

func ask[T any](t *testing.T, p *page, r request) (value T) {
	r.Assignment = &choice{Name: "Dice"}
	var err error
	if p.next, err = json.Marshal(r); err == nil {
		Serve(t.Context(), p, Options{})
		err = json.Unmarshal(p.value, &value)
	}
	if err != nil {
		t.Fatal(err)
	}
	return value
}

// classWithAVideo has a hex that is none, and so needs no firmware.
func classWithAVideo(t *testing.T) (*page, intake.Listing) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, data := range map[string][]byte{"P3_Li_Dice.hex": []byte("junk"), "P3_Li_Dice.mp4": make([]byte, 8<<20)} {
		entry, _ := archive.CreateHeader(&zip.FileHeader{Name: name}) // a buffer takes everything
		_, _ = entry.Write(data)
	}
	_ = archive.Close()
	p := &page{given: packed.Bytes(), kept: map[string][]byte{}}
	return p, ask[intake.Listing](t, p, request{Type: "unpack", Given: []given{{Path: "class.zip", Size: int64(packed.Len())}}})
}

func TestAVideoIsListedAndNotRead(t *testing.T) {
	if p, listing := classWithAVideo(t); len(listing.Entries) != 2 || len(p.kept) != 1 || p.read > 1<<20 {
		t.Errorf("%d bytes were read, and %d programs kept, for %v", p.read, len(p.kept), listing)
	}
}

func TestAProgramThatTheBrowserHasLostGetsNoMark(t *testing.T) {
	p, listing := classWithAVideo(t)
	jobs := ask[drawn](t, p, request{Type: "draw", Listings: []intake.Listing{listing}}).Jobs
	played := ask[outcome](t, p, request{Type: "judge", Job: jobs[0]})
	after := request{Type: "draw", Listings: []intake.Listing{listing}, Judged: map[string]judged{jobs[0].Work: played.Judged}}
	if d := ask[drawn](t, p, after); len(d.Jobs) > 0 || d.Class.Tally.Failing != 1 {
		t.Errorf("after playing: %+v", d)
	}
	after.Edition = new("another")
	if d := ask[drawn](t, p, after); len(d.Jobs) != 1 || !d.Class.Pupils[0].IsWaiting {
		t.Errorf("under another edition: %+v", d)
	}

	clear(p.kept)
	if lost := ask[outcome](t, p, request{Type: "judge", Job: jobs[0]}); p.problem != "gone" || len(lost.Judged.Results) > 0 {
		t.Errorf("got %+v, %q", lost, p.problem)
	}
}
