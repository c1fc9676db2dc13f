package userfile

import (
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Same reports whether two paths lead to one file. Where neither is there yet, names that
// differ only in letter case or in how an accent is encoded count as one, as on Windows or macOS.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	if errA == nil || errB == nil {
		return errA == nil && errB == nil && os.SameFile(infoA, infoB)
	}
	a, b = Resolve(a), Resolve(b)
	plain := func(path string) string { return norm.NFC.String(filepath.Base(path)) }
	dirA, dirB := filepath.Dir(a), filepath.Dir(b)
	return strings.EqualFold(plain(a), plain(b)) && (dirA == dirB || dirA != a && Same(dirA, dirB))
}

// Resolve gives the path that a path leads to, through links, even to a file that is not there yet.
func Resolve(path string) string {
	const mostLinks = 40 // as Linux allows
	for range mostLinks {
		dir, name := filepath.Split(path) // which leaves link/.. for the system to follow
		if dir, err := filepath.EvalSymlinks(dir + "."); err == nil {
			path = filepath.Join(dir, name)
		}
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		if !filepath.IsAbs(target) {
			target = filepath.Dir(path) + string(filepath.Separator) + target
		}
		path = target
	}
	return path
}
