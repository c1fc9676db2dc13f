//go:build js && wasm

package main

import (
	"context"
	"syscall/js"
	"time"

	"bitcade/internal/frontend/web/desk"
)

// serveDesk makes the worker one of a desk's clerks, which has no use for ticks.
func serveDesk(worker js.Value) {
	line := clerkLine{worker, make(chan []byte, 1)} // the page sends one message, and waits
	worker.Set("bitcadeHandle", js.FuncOf(func(_ js.Value, args []js.Value) any {
		message := make([]byte, args[0].Length())
		js.CopyBytesToGo(message, args[0])
		line.messages <- message
		return nil
	}))
	worker.Set("bitcadeTick", js.FuncOf(func(js.Value, []js.Value) any { return time.Hour.Milliseconds() }))
	desk.Serve(context.Background(), line, desk.Options{})
}

type clerkLine struct {
	worker   js.Value
	messages chan []byte
}

func (l clerkLine) Send(message []byte) error {
	array := l.worker.Get("Uint8Array").New(len(message))
	js.CopyBytesToJS(array, message)
	l.worker.Call("bitcadeSend", array)
	return nil
}

func (l clerkLine) Receive() ([]byte, error) { return <-l.messages, nil }
