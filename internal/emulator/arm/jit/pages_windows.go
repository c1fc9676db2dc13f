//go:build amd64

package jit

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

func allocate(size int) ([]byte, error) {
	start, err := windows.VirtualAlloc(0, uintptr(size), windows.MEM_COMMIT|windows.MEM_RESERVE, windows.PAGE_READWRITE)
	if err != nil {
		return nil, err
	}
	return unsafe.Slice((*byte)(unsafe.Add(nil, start)), size), nil
}

func protect(pages []byte) error {
	return windows.VirtualProtect(startOf(pages), uintptr(len(pages)), windows.PAGE_EXECUTE_READ, new(uint32))
}

func release(pages []byte) { _ = windows.VirtualFree(startOf(pages), 0, windows.MEM_RELEASE) }

func startOf(pages []byte) uintptr { return uintptr(unsafe.Pointer(&pages[0])) }
