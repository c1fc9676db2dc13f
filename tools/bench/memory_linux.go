package main

import (
	"fmt"
	"os"
	"syscall"
)

func peakMemory(process *os.ProcessState) string {
	kilobytes := process.SysUsage().(*syscall.Rusage).Maxrss
	return fmt.Sprintf("%d MB", (kilobytes+512)>>10)
}
