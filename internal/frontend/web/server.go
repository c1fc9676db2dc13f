// Package web serves the browser page, and a board for each tab that opens it.
package web

import (
	"cmp"
	"context"
	"errors"
	"mime"
	"net"
	"net/http"
	"time"

	"bitcade/internal/frontend/web/page"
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
	served *served
	boards chan struct{} // holds a token for each open board
}

// Serve answers on the listener until ctx ends.
func Serve(ctx context.Context, listener net.Listener, o Options) error {
	o.mostBoards, o.writeTimeout = cmp.Or(o.mostBoards, mostBoards), cmp.Or(o.writeTimeout, writeTimeout)
	s := &server{Options: o, served: watchServed(ctx, o.Program, o.Warn), boards: make(chan struct{}, o.mostBoards)}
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
