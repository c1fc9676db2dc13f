package gametest

import (
	"path/filepath"
	"testing"

	"bitcade/internal/support/userfile"
	"bitcade/internal/translator"
)

// translate has a stand-in in package kit.
func translate(t testing.TB) error {
	names, _ := filepath.Glob("*.go") // the pattern is good
	var files []translator.File
	for _, name := range names {
		data, err := userfile.Read(name)
		if err != nil {
			return err
		}
		files = append(files, translator.File{Name: name, Data: data})
	}
	_, err := translator.Translate(t.Context(), files, "")
	return err
}
