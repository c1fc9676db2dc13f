//go:build !windows

package usb

import (
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

func volumes() []string {
	table, _ := os.ReadFile("/proc/self/mounts") // only Linux has it
	paths := fatMounts(string(table))
	for _, parent := range []string{
		"/Volumes",                // macOS
		"/mnt/chromeos/removable", // a Chromebook's Linux container
		"/media", "/media/*", "/run/media/*",
	} {
		for _, label := range []string{"MICROBIT*", "MAINTENANCE*"} {
			matches, _ := filepath.Glob(filepath.Join(parent, label)) // the patterns are well formed
			paths = append(paths, matches...)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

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

func unmounted() string {
	const device = "/dev/disk/by-label/MICROBIT"
	if _, err := os.Lstat(device); err != nil {
		return ""
	}
	return device
}
