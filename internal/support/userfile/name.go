package userfile

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	unsafeInName  = regexp.MustCompile(`^[.\s-]|[.\s]$|[^\pL\pM\pN ._+=,@()-]`)
	windowsDevice = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\pN|lpt\pN) *(\.|$)`)
)

// SafeName turns a name from a hex into that of an ordinary, visible file on any
// system. Folders are flattened, so the file cannot be anywhere unexpected.
func SafeName(name string) string {
	const longest = 200 // bytes, leaving room under the usual limit of 255
	name = unsafeInName.ReplaceAllString(strings.ToValidUTF8(name[:min(len(name), longest)], "_"), "_")
	if name == "" || windowsDevice.MatchString(name) {
		return "_" + name
	}
	return name
}

// WithSafeNames gives files their [SafeName], and numbers those that a folder might take to be the same.
func WithSafeNames(files []File) []File {
	taken := map[string]bool{}
	renamed := make([]File, len(files))
	for i, f := range files {
		name := SafeName(f.Name)
		for n := 2; taken[strings.ToLower(name)]; n++ {
			name = fmt.Sprintf("%d_%s", n, SafeName(f.Name))
		}
		taken[strings.ToLower(name)] = true
		renamed[i] = File{name, f.Data}
	}
	return renamed
}
