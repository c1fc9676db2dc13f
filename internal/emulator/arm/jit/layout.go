//go:build (amd64 && (unix || windows)) || (arm64 && unix)

package jit

import (
	"encoding/binary"
	"errors"
	"slices"
)

var le = binary.LittleEndian

// layout gathers machine code. What seldom runs is written aside, to a later part.
type layout struct {
	parts      [5][]byte // the usual way, three depths of If, and a Return in the deepest
	part       int
	labels     []position
	references []reference
}

type (
	label     int32
	position  struct{ part, offset int32 }
	reference struct {
		from position
		to   label
	}
)

func (l *layout) emit32(n uint32) { l.parts[l.part] = le.AppendUint32(l.parts[l.part], n) }
func (l *layout) here() position  { return position{int32(l.part), int32(len(l.parts[l.part]))} }
func (l *layout) mark(at label)   { l.labels[at] = l.here() }

func (l *layout) newLabel() label {
	l.labels = append(l.labels, position{})
	return label(len(l.labels) - 1)
}

// refer writes a word that link will complete.
func (l *layout) refer(to label, word uint32) {
	l.references = append(l.references, reference{l.here(), to})
	l.emit32(word)
}

func (l *layout) aside(start label, write func()) {
	l.part++
	l.mark(start)
	write()
	l.part--
}

// link joins the parts, and has each reference told how far ahead of it its label is.
func (l *layout) link() ([]byte, error) {
	code := slices.Concat(l.parts[:]...)
	var starts [len(l.parts) + 1]int
	for i, part := range l.parts {
		starts[i+1] = starts[i] + len(part)
	}
	address := func(p position) int { return starts[p.part] + int(p.offset) }
	for _, r := range l.references {
		at := address(r.from)
		word, ok := complete(le.Uint32(code[at:]), address(l.labels[r.to])-at)
		if !ok {
			return nil, errors.New("a branch is too long")
		}
		le.PutUint32(code[at:], word)
	}
	return code, nil
}
