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

	"bitcade/internal/frontend/web/page"
	"bitcade/internal/play/watch"
	"bitcade/internal/program"
	"bitcade/internal/program/firmware"
)

const (
	mostBoards   = 64               // tabs at once: two classes
	writeTimeout = 15 * time.Second // a tab that reads nothing for so long loses its board
)

// Options say what a server offers.
type Options struct {
	Program  *program.Program // opened first, and reloaded when it is saved; nil for none
	Firmware firmware.Source
	HostName string       // a name that the server may be reached by, beside localhost and addresses
	Warn     func(string) // hears of trouble that does not stop the server

	// Tests set these in place of the constants.
	mostBoards   int
	writeTimeout time.Duration
}

type server struct {
	Options
	served atomic.Pointer[version]
	boards chan struct{} // holds a token for each open board
}

// A version is the served program, as it was last saved.
type version struct {
	program  *program.Program
	err      error         // why it cannot be read
	outdated chan struct{} // closed at the next save
}

// Serve answers on the listener until ctx ends.
func Serve(ctx context.Context, listener net.Listener, o Options) error {
	o.mostBoards, o.writeTimeout = cmp.Or(o.mostBoards, mostBoards), cmp.Or(o.writeTimeout, writeTimeout)
	s := &server{Options: o, boards: make(chan struct{}, o.mostBoards)}
	s.watch(ctx)
	// Some Windows registries call these text/plain, which browsers refuse to run.
	_ = mime.AddExtensionType(".js", "text/javascript")
	_ = mime.AddExtensionType(".css", "text/css")
	routes := http.NewServeMux()
	routes.Handle("GET /", http.FileServerFS(page.Files))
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
	s.served.Store(&version{s.Program, nil, make(chan struct{})})
	if s.Program == nil {
		return
	}
	if dir, matters := s.Program.Watch(); dir != "" {
		if err := watch.Folder(ctx, dir, matters, s.reload); err != nil {
			s.Warn(err.Error())
		}
	}
}

func (s *server) reload() {
	p, err := s.Program.Reload()
	close(s.served.Swap(&version{p, err, make(chan struct{})}).outdated)
}

func (s *server) latest() (*program.Program, error) {
	v := s.served.Load()
	return v.program, v.err
}
