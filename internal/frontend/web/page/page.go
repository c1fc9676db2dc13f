// Package page holds the browser page's files, which both hosts serve unchanged.
package page

import (
	"embed"
	"io/fs"
)

//go:embed files
var embedded embed.FS

// Files has index.html at its root.
var Files, _ = fs.Sub(embedded, "files") // the folder is there, or this would not compile
