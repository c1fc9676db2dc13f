package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"bitcade/internal/classroom/marks"
	"bitcade/internal/support/outfile"
	"bitcade/internal/support/sheet"
)

// writeTable replaces a CSV file and loses nothing that was typed into it. Added columns are carried over.
// A changed cell cannot be told from a changed verdict, so the earlier file is then kept too. It returns what to say of that.
func writeTable(path string, table sheet.Table) (said string, err error) {
	var files outfile.Batch
	defer files.Discard()
	var earlier []byte
	if hasContents(path) {
		if earlier, err = os.ReadFile(path); err != nil {
			return "", err
		}
	}
	rewrite := marks.Over(table, earlier)
	if rewrite.HasAdded {
		said = " The columns that you added are still in it."
	}
	if !rewrite.IsWhole {
		kept := freeNameBeside(path)
		said += fmt.Sprintf(" Some cells have changed, so the earlier file is kept as %s.", kept)
		if err := files.Add(kept, outfile.Bytes(earlier)); err != nil {
			return "", err
		}
	}
	if err := files.Add(path, outfile.Bytes(rewrite.CSV)); err != nil {
		return "", err
	}
	return said, files.Commit()
}

func hasContents(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && info.Size() > 0
}

// freeNameBeside turns marks.csv into marks.earlier-1.csv.
func freeNameBeside(path string) string {
	extension := filepath.Ext(path)
	for n := 1; ; n++ {
		name := fmt.Sprintf("%s.earlier-%d%s", strings.TrimSuffix(path, extension), n, extension)
		if !exists(name) {
			return name
		}
	}
}
