//go:build js

package jit

import (
	"errors"
	"runtime"
	"unsafe"
)

// Native is this host's way to run a function, or nil if it has none.
var Native = WebAssembly(inBrowser)

// The page's compiled.js supplies these three. A module has a number from 1, or 0 if it was refused.

//go:wasmimport jit compile
//go:noescape
func compile(module *byte, size int32) int32

//go:wasmimport jit run
//go:noescape
func run(number int32, value unsafe.Pointer) uint32

//go:wasmimport jit release
func release(number int32)

func inBrowser(module []byte) (Code, error) {
	owner := &struct {
		number int32
		_      *byte // without a pointer it would share its allocation, and might never be cleaned up
	}{number: compile(&module[0], int32(len(module)))}
	if owner.number == 0 {
		return nil, errors.New("the browser would not compile the module")
	}
	runtime.AddCleanup(owner, func(number int32) { release(number) }, owner.number)
	return func(value unsafe.Pointer) uint32 { return run(owner.number, value) }, nil
}
