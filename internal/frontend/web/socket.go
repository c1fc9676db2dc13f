package web

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/sync/semaphore"

	"bitcade/internal/frontend/web/tab"
)

const (
	pingInterval = 20 * time.Second // finds tabs that vanished without a word, as on a laptop that was shut
	mostWaiting  = 1024             // messages, which together may be as large as one
)

// A session uses a connection until ctx ends. It calls taken with each message that it receives.
type session func(ctx context.Context, conn *websocket.Conn, messages <-chan []byte, taken func([]byte))

// admit runs a session for as long as its connection lasts. Sessions share
// nothing that one could hold while it waits for its browser.
func (s *server) admit(w http.ResponseWriter, r *http.Request, largestMessage int64, run session) {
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
	conn.SetReadLimit(largestMessage)
	// Reading goes on while the board is busy, or a tab that closed behind a few keys would not be noticed.
	messages, room := make(chan []byte, mostWaiting), semaphore.NewWeighted(largestMessage)
	go func() { defer hangUp(); receive(ctx, conn, messages, room) }()
	go func() { defer hangUp(); ping(ctx, conn) }()
	run(ctx, conn, messages, func(message []byte) { room.Release(int64(len(message))) })
}

// connect runs one tab's board.
func (s *server) connect(w http.ResponseWriter, r *http.Request) {
	s.admit(w, r, tab.MaxMessageSize, s.drive)
}

func (s *server) drive(ctx context.Context, conn *websocket.Conn, messages <-chan []byte, taken func([]byte)) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	extras := share{of: s.extras}
	defer func() { s.extras.Release(extras.held) }()
	guest := s.hall.NewGuest()
	defer guest.Leave()
	options := tab.Options{Context: ctx, Served: s.Programs, Reload: s.latest, Loss: s.Loss, Guest: guest, Reserve: extras.reserve, Firmware: s.Firmware}
	options.Send = func(message []byte) {
		inTime, done := context.WithTimeout(ctx, s.writeTimeout)
		defer done()
		if conn.Write(inTime, websocket.MessageText, message) != nil {
			hangUp()
		}
	}
	changed := *s.outdated.Load()
	board := tab.New(options)
	defer board.Close()
	timer := time.NewTimer(0)
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
			return
		case message := <-messages:
			taken(message)
			board.Handle(message)
		case <-changed:
			changed = *s.outdated.Load()
			board.ServedChanged()
		case <-timer.C:
		}
		timer.Reset(board.Tick())
	}
}

// A share is one tab's part of the server's extra boards.
type share struct {
	of   *semaphore.Weighted
	held int64
}

func (s *share) reserve(boards int) error {
	more := int64(boards-1) - s.held
	if more <= 0 {
		s.of.Release(-more)
	} else if !s.of.TryAcquire(more) {
		return errors.New("the server has no more boards to spare: other tabs are using them")
	}
	s.held += more
	return nil
}

func receive(ctx context.Context, conn *websocket.Conn, messages chan<- []byte, room *semaphore.Weighted) {
	for {
		_, message, err := conn.Read(ctx)
		if err != nil || room.Acquire(ctx, int64(len(message))) != nil {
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
