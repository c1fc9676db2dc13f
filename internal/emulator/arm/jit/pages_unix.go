//go:build (amd64 || arm64) && unix

package jit

import "golang.org/x/sys/unix"

func allocate(size int) ([]byte, error) {
	return unix.Mmap(-1, 0, size, unix.PROT_READ|unix.PROT_WRITE, unix.MAP_PRIVATE|unix.MAP_ANON)
}

func protect(pages []byte) error { return unix.Mprotect(pages, unix.PROT_READ|unix.PROT_EXEC) }

func release(pages []byte) { _ = unix.Munmap(pages) }
