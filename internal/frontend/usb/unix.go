package usb

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"bitcade/internal/support/userfile"
)

// unixSystem is Linux or macOS, with its folders under a root.
type unixSystem struct{ root string }

func (u unixSystem) volumes() (found []volume) {
	table, _ := os.ReadFile(filepath.Join(u.root, "proc/self/mounts")) // only Linux has it
	var paths []string
	for _, path := range fatMounts(string(table)) {
		paths = append(paths, filepath.Join(u.root, path))
	}
	for _, parent := range []string{
		"Volumes",                // macOS
		"mnt/chromeos/removable", // a Chromebook's Linux container
		"media", "media/*", "run/media/*",
	} {
		for _, label := range []string{"MICROBIT*", maintenanceLabel + "*"} {
			matches, _ := filepath.Glob(filepath.Join(u.root, parent, label)) // the patterns are well formed
			paths = append(paths, matches...)
		}
	}
	slices.Sort(paths)
	for _, path := range slices.Compact(paths) {
		found = append(found, volume{path, filepath.Base(path)})
	}
	return found
}

func (unixSystem) samePlace(a, b string) bool { return userfile.Same(a, b) }

// fatMounts picks from Linux's mount table the file systems that a board could
// be. Looking into others, such as a network drive, could take a long time.
func fatMounts(table string) []string {
	var paths []string
	for line := range strings.Lines(table) {
		entry := strings.Fields(line) // device, path, type, options
		if len(entry) < 4 {
			continue
		}
		isWindowsDrive := entry[2] == "drvfs" || strings.Contains(entry[3], "aname=drvfs") // under WSL
		if entry[2] != "vfat" && entry[2] != "msdos" && !isWindowsDrive {
			continue
		}
		// The table writes a space as \040.
		if path, err := strconv.Unquote(`"` + strings.ReplaceAll(entry[1], `"`, `\"`) + `"`); err == nil {
			paths = append(paths, path)
		}
	}
	return paths
}

func (u unixSystem) unmounted() string {
	const device = "/dev/disk/by-label/MICROBIT"
	if _, err := os.Lstat(filepath.Join(u.root, device)); err != nil {
		return ""
	}
	return device
}
