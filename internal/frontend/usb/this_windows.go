package usb

import "golang.org/x/sys/windows"

// ThisComputer asks the operating system.
var ThisComputer = Computer{windowsSystem{removable}}

func removable(root string) (label string, ready bool) {
	// An empty card reader must not put up an "insert a disk" window.
	defer windows.SetErrorMode(windows.SetErrorMode(windows.SEM_FAILCRITICALERRORS))
	name, text := windows.StringToUTF16Ptr(root), make([]uint16, windows.MAX_PATH+1)
	ready = windows.GetDriveType(name) == windows.DRIVE_REMOVABLE &&
		windows.GetVolumeInformation(name, &text[0], uint32(len(text)), nil, nil, nil, nil, 0) == nil
	return windows.UTF16ToString(text), ready
}
