// Package userfile reads and names the files that users bring and take away.
package userfile

// A File is a file of source code or data, in memory.
type File struct {
	Name string
	Data []byte
}
