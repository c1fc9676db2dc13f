//go:build !windows

package usb

// ThisComputer asks the operating system.
var ThisComputer = Computer{unixSystem{root: "/"}}
