//go:build (amd64 && (unix || windows)) || (arm64 && unix)

package jit

import (
	"runtime"
	"unsafe"
)

// call runs machine code on the goroutine's stack. Like a nosplit function, that may push a few words.
//
//go:noescape
func call(code *byte, value unsafe.Pointer) uint32

// executable copies machine code to pages that can be run but not written, and that last as long as the result.
func executable(code []byte) (Code, error) {
	pages, err := allocate(len(code))
	if err != nil {
		return nil, err
	}
	owner := &struct{ start *byte }{&pages[0]}
	runtime.AddCleanup(owner, release, pages)
	copy(pages, code)
	return func(value unsafe.Pointer) uint32 {
		result := call(owner.start, value)
		runtime.KeepAlive(owner)
		return result
	}, protect(pages)
}
