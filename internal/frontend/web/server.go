// Package web serves the browser page, and a board for each tab that opens it.
package web

import (
	"cmp"
	"context"
	"errors"
	"mime"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"golang.org/x/sync/semaphore"

	"bitcade/internal/frontend/web/page"
	"bitcade/internal/frontend/web/rooms"
	"bitcade/internal/play/watch"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
)

const (
	mostBoards   = 64               // tabs at once: two classes
	mostExtras   = 192              // boards beyond the first of each tab, among all the tabs
	writeTimeout = 15 * time.Second // a tab that reads nothing for so long loses its board
)

// Options say what a server offers.
type Options struct {
	Programs []*program.Program // opened first, one on each board, and reloaded when they are saved
	Loss     float64            // the percentage of its neighbours' packets that each board misses
	Firmware firmware.Source
	HostName string       // a name that the server may be reached by, beside localhost and addresses
	Warn     func(string) // hears of trouble that does not stop the server

	// Tests set these in place of the constants.
	mostBoards   int
	mostExtras   int64
	writeTimeout time.Duration
}

type server struct {
	Options
	served   map[*program.Program]*atomic.Pointer[version]
	outdated atomic.Pointer[chan struct{}] // closed at the next save
	boards   chan struct{}                 // holds a token for each open tab
	extras   *semaphore.Weighted
	edition  string // its start, since the judge or the firmware may be new
	hall     rooms.Hall
}

// A version is a served program, as it was last saved.
type version struct {
	program *program.Program
	err     error // why it cannot be read
}

// Serve answers on the listener until ctx ends.
func Serve(ctx context.Context, listener net.Listener, o Options) error {
	o.mostBoards, o.writeTimeout = cmp.Or(o.mostBoards, mostBoards), cmp.Or(o.writeTimeout, writeTimeout)
	s := &server{Options: o, boards: make(chan struct{}, o.mostBoards), extras: semaphore.NewWeighted(cmp.Or(o.mostExtras, mostExtras))}
	s.edition = time.Now().Format(time.RFC3339Nano)
	s.watch(ctx)
	// Some Windows registries call these text/plain, which browsers refuse to run.
	_ = mime.AddExtensionType(".js", "text/javascript")
	_ = mime.AddExtensionType(".css", "text/css")
	routes := http.NewServeMux()
	for folder, files := range page.Folders {
		routes.Handle("GET /"+folder, http.StripPrefix("/"+folder, http.FileServerFS(files)))
	}
	routes.HandleFunc("GET /clerk", s.connectClerk)
	routes.HandleFunc("GET /board", s.connect)
	front := &http.Server{
		Handler:           guard(routes, listener.Addr(), o.HostName),
		BaseContext:       func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second,
		IdleTimeout:       time.Minute,
	}
	defer context.AfterFunc(ctx, func() { _ = front.Close() })()
	if err := front.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *server) watch(ctx context.Context) {
	s.outdated.Store(new(make(chan struct{})))
	s.served = map[*program.Program]*atomic.Pointer[version]{}
	for _, p := range s.Programs {
		if s.served[p] != nil {
			continue
		}
		latest := &atomic.Pointer[version]{}
		latest.Store(&version{p, nil})
		s.served[p] = latest
		reload := func() {
			saved, err := p.Reload()
			latest.Store(&version{saved, err})
			close(*s.outdated.Swap(new(make(chan struct{}))))
		}
		if dir, matters := p.Watch(); dir != "" {
			if err := watch.Folder(ctx, dir, matters, reload); err != nil {
				s.Warn(err.Error())
			}
		}
	}
}

func (s *server) latest(of *program.Program) (*program.Program, error) {
	v := s.served[of].Load()
	return v.program, v.err
}
