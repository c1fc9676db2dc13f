// Package page holds the browser page's files, which both hosts serve unchanged.
package page

import (
	"embed"
	"io/fs"

	"bitcade/internal/classroom/report/drawing"
)

//go:embed files
var embedded embed.FS

// Files has index.html at its root.
var Files, _ = fs.Sub(embedded, "files") // the folder is there, or this would not compile

// Folders are all that a host serves, by where. The desk draws marks as the one-file report does.
var Folders = map[string]fs.FS{"": Files, "drawing/": drawing.Files}
