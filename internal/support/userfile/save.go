package userfile

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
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

// Save writes the files into a folder under safe names, and returns their paths.
// Unless told to replace, it writes none if one is there with other contents.
func Save(dir string, files []File, replace bool) (paths []string, err error) {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir) // which no link can lead out of
	if err != nil {
		return nil, err
	}
	defer root.Close()
	files = withSafeNames(files)
	for _, f := range files {
		path := filepath.Join(dir, f.Name)
		if _, err := root.Lstat(f.Name); err == nil && !replace {
			if old, err := Read(path); err != nil || !bytes.Equal(old, f.Data) {
				return nil, fmt.Errorf("%s is already there, so nothing was written; choose another folder, or add --force", path)
			}
		}
	}
	for _, f := range files {
		if err := root.WriteFile(f.Name, f.Data, 0o644); err != nil {
			return paths, err
		}
		paths = append(paths, filepath.Join(dir, f.Name))
	}
	return paths, nil
}

// withSafeNames also numbers names that a folder might take to be the same.
func withSafeNames(files []File) []File {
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
