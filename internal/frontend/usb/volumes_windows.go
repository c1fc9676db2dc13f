package usb

import "golang.org/x/sys/windows"

func volumes() []string {
	// An empty card reader must not put up an "insert a disk" window.
	defer windows.SetErrorMode(windows.SetErrorMode(windows.SEM_FAILCRITICALERRORS))
	var paths []string
	for letter := 'C'; letter <= 'Z'; letter++ {
		root := string(letter) + `:\`
		name := windows.StringToUTF16Ptr(root)
		if windows.GetDriveType(name) == windows.DRIVE_REMOVABLE &&
			windows.GetVolumeInformation(name, nil, 0, nil, nil, nil, nil, 0) == nil {
			paths = append(paths, root)
		}
	}
	return paths
}

// Windows gives every drive a letter unasked.
func unmounted() string { return "" }
