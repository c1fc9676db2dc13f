package tab

// pageSaves is a play's save, which the page keeps. Another tab may have changed
// it, so each new one names the one that it replaces. If that is no longer what
// is stored, the page says what is, and the choice is made again.
type pageSaves struct {
	id     int
	stored map[string]int // as far as is known here
	send   func(kind string, body any)
	retry  func()
}

func (s *pageSaves) Numbers() map[string]int { return s.stored }

func (s *pageSaves) Keep(numbers map[string]int, mayReplace func(map[string]int) bool) {
	s.retry = func() { s.Keep(numbers, mayReplace) }
	message := saved{ID: s.id, Over: s.stored, Always: mayReplace == nil}
	if message.Always || mayReplace(s.stored) {
		message.Numbers, s.stored = numbers, numbers
	}
	s.send("saved", message)
}

func (s *pageSaves) correct(id int, stored map[string]int) {
	if id == s.id && s.retry != nil {
		s.stored = stored
		s.retry()
	}
}
