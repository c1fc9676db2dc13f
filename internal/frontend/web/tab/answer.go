package tab

import "fmt"

// answer replies to a question about a program, which leaves the board as it is.
func (t *Tab) answer(r request) {
	value, err := t.consider(r)
	if err != nil {
		t.send("answer", answer{Asked: r.Asked, Problem: &problemsOf(err)[0]})
		return
	}
	t.send("answer", answer{Asked: r.Asked, Value: value})
}

func (t *Tab) consider(r request) (any, error) {
	if consider, ok := taskQuestions[r.Type]; ok {
		return consider(t, r)
	}
	s, err := t.find(r.named)
	if err != nil {
		return nil, err
	}
	switch r.Type {
	case "read":
		return s.read()
	case "python":
		python, err := s.python()
		return string(python), err
	case "usb":
		return s.forUSB(r.BoardID)
	case "check":
		return s.check(r.Board)
	case "complete":
		return s.complete(r.File, r.Caret, r.Board), nil
	case "build":
		return s.build(r.Format, t.options.Now())
	}
	return nil, fmt.Errorf("there is no question %q", r.Type)
}
