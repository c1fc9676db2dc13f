package web

import (
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"bitcade/internal/frontend/web/tab"
)

// pingInterval finds tabs that vanished without a word, as on a laptop that was shut.
const pingInterval = 20 * time.Second

// connect runs one tab's board for as long as its connection lasts. Tabs share
// nothing that one could hold while it waits for its browser.
func (s *server) connect(w http.ResponseWriter, r *http.Request) {
	conn, err := websocket.Accept(w, r, nil)
	if err != nil {
		return // Accept has answered
	}
	defer func() { _ = conn.CloseNow() }()
	select {
	case s.boards <- struct{}{}:
		defer func() { <-s.boards }()
	default: // a page cannot read the status of a refused upgrade, but can that of a close
		_ = conn.Close(websocket.StatusTryAgainLater, "all boards are in use")
		return
	}
	ctx, hangUp := context.WithCancel(r.Context())
	defer hangUp()
	conn.SetReadLimit(tab.MaxMessageSize)
	messages := make(chan []byte)
	go func() { defer hangUp(); receive(ctx, conn, messages) }()
	go func() { defer hangUp(); ping(ctx, conn) }()

	options := tab.Options{Served: s.Program, Reload: s.latest, Firmware: s.Firmware, Send: func(message []byte) {
		inTime, done := context.WithTimeout(ctx, s.writeTimeout)
		defer done()
		if conn.Write(inTime, websocket.MessageText, message) != nil {
			hangUp()
		}
	}}
	s.drive(ctx, options, messages)
}

func (s *server) drive(ctx context.Context, options tab.Options, messages <-chan []byte) {
	changed := s.served.Load().outdated
	board := tab.New(options)
	defer board.Close()
	timer := time.NewTimer(0)
	for {
		select {
		case <-ctx.Done():
			return
		case message := <-messages:
			board.Handle(message)
		case <-changed:
			changed = s.served.Load().outdated
			board.ServedChanged()
		case <-timer.C:
		}
		timer.Reset(board.Tick())
	}
}

func receive(ctx context.Context, conn *websocket.Conn, messages chan<- []byte) {
	for {
		_, message, err := conn.Read(ctx)
		if err != nil {
			return
		}
		select {
		case messages <- message:
		case <-ctx.Done():
			return
		}
	}
}

func ping(ctx context.Context, conn *websocket.Conn) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(pingInterval):
		}
		inTime, done := context.WithTimeout(ctx, 2*pingInterval)
		err := conn.Ping(inTime)
		done()
		if err != nil {
			return
		}
	}
}
