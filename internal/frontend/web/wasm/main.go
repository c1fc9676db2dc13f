//go:build js && wasm

// The wasm command is a tab's board, or a desk's clerk, for the static site. worker.js
// loads it, gives it the function bitcadeSend, and calls the two that it defines.
package main

import (
	"syscall/js"

	"bitcade/internal/frontend/web/tab"
)

func main() {
	worker := js.Global()
	if worker.Get("name").String() == "clerk" {
		serveDesk(worker)
		return
	}
	board := tab.New(tab.Options{Send: func(message []byte) { worker.Call("bitcadeSend", string(message)) }})
	worker.Set("bitcadeHandle", js.FuncOf(func(_ js.Value, args []js.Value) any {
		board.Handle([]byte(args[0].String()))
		return nil
	}))
	worker.Set("bitcadeTick", js.FuncOf(func(js.Value, []js.Value) any {
		return board.Tick().Milliseconds()
	}))
	select {}
}
