package web

import (
	"context"
	"sync"

	"bitcade/internal/play/watch"
	"bitcade/internal/program"
)

// served is the latest version of the program that the server was given.
type served struct {
	mu      sync.Mutex
	program *program.Program
	err     error         // of the latest reload
	changed chan struct{} // closed at the next
}

func watchServed(ctx context.Context, p *program.Program, warn func(string)) *served {
	s := &served{program: p, changed: make(chan struct{})}
	if p == nil {
		return s
	}
	dir, matters := p.Watch()
	if dir == "" {
		return s
	}
	saves, err := watch.Folder(ctx, dir, matters)
	if err != nil {
		warn(err.Error())
		return s
	}
	go func() {
		for range saves {
			s.replace(p.Reload())
		}
	}()
	return s
}

func (s *served) replace(p *program.Program, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.program, s.err = p, err
	close(s.changed)
	s.changed = make(chan struct{})
}

func (s *served) latest() (*program.Program, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.program, s.err
}

func (s *served) nextChange() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.changed
}
