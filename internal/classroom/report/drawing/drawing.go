// Package drawing draws a class's marks in a browser, for the desk and for the one-file report.
// It holds the scripts, and makes the data that they read, whose types are also in types.d.ts.
package drawing

import (
	"embed"
	"regexp"
)

// Files are the modules and styles, which the page's hosts serve under drawing/.
//
//go:embed *.js *.css
var Files embed.FS

var importLine = regexp.MustCompile(`(?m)^import .*\n`)

// Inline returns the one-file report's script, as a single module, and its styles.
func Inline() (script, styles string) {
	join := func(names ...string) (all string) {
		for _, name := range names {
			text, _ := Files.ReadFile(name) // they are embedded
			all += string(text)
		}
		return all
	}
	script = join("parts.js", "replay.js", "overview.js", "whose.js", "pupil.js", "sheet.js", "book.js", "report.js")
	return importLine.ReplaceAllString(script, ""), join("book.css", "replay.css", "sheet.css")
}
