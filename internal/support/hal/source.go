package hal

import "io/fs"

// MicrobitSource is package microbit's own files, whose comments are the editor's help.
// Only that package can embed them, and it puts them here so that games do not see them.
var MicrobitSource fs.FS
