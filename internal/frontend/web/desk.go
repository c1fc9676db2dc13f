package web

import (
	"context"
	"net/http"
	"time"

	"github.com/coder/websocket"

	"bitcade/internal/frontend/web/desk"
)

// connectClerk runs one of a desk's clerks, which counts as a board. Nothing of a class reaches the disk, or outlasts the connection.
func (s *server) connectClerk(w http.ResponseWriter, r *http.Request) {
	s.admit(w, r, desk.MaxMessageSize, func(ctx context.Context, conn *websocket.Conn, messages <-chan []byte, taken func([]byte)) {
		desk.Serve(ctx, clerkLine{ctx, conn, messages, taken, s.writeTimeout}, desk.Options{Firmware: s.Firmware, Edition: s.edition})
	})
}

type clerkLine struct {
	ctx      context.Context
	conn     *websocket.Conn
	messages <-chan []byte
	taken    func([]byte)
	patience time.Duration
}

func (l clerkLine) Send(message []byte) error {
	inTime, done := context.WithTimeout(l.ctx, l.patience)
	defer done()
	return l.conn.Write(inTime, websocket.MessageBinary, message)
}

func (l clerkLine) Receive() ([]byte, error) {
	select {
	case message := <-l.messages:
		l.taken(message)
		return message, nil
	case <-l.ctx.Done():
		return nil, l.ctx.Err()
	}
}
