package usb

import (
	"path/filepath"
	"strings"
)

// windowsSystem has drives by letter.
type windowsSystem struct {
	// removable reports whether a root such as E:\ is a removable drive with something in it.
	removable func(root string) (label string, ready bool)
}

func (w windowsSystem) volumes() (found []volume) {
	for letter := 'C'; letter <= 'Z'; letter++ {
		root := string(letter) + `:\`
		if label, ready := w.removable(root); ready {
			found = append(found, volume{root, label})
		}
	}
	return found
}

// Windows gives every drive a letter unasked.
func (windowsSystem) unmounted() string { return "" }

// samePlace cannot ask os.SameFile, which goes by a drive's serial number and a file's
// id: DAPLink gives every board the number 0x27021974, and the root of a FAT drive has id 0.
func (windowsSystem) samePlace(a, b string) bool {
	plain := func(path string) string {
		if target, err := filepath.EvalSymlinks(path); err == nil {
			path = target
		}
		if full, err := filepath.Abs(path); err == nil {
			path = full
		}
		return strings.TrimRight(path, `\/`)
	}
	return strings.EqualFold(plain(a), plain(b))
}
