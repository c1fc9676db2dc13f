package project

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"time"

	"bitcade/internal/program"
	"bitcade/internal/support/userfile"
)

const (
	mostEntries   = 256
	encryptedFlag = 1
)

// Zip packs files with no folder around them, since Windows and macOS unpack a zip into a folder of its name.
func Zip(files []program.File, now time.Time) ([]byte, error) {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, f := range files {
		entry, err := archive.CreateHeader(&zip.FileHeader{Name: userfile.SafeName(f.Name), Method: zip.Deflate, Modified: now})
		if err == nil {
			_, err = entry.Write(f.Data)
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return packed.Bytes(), err
}

// unzip returns the files of the outermost folder that has a program, and names the others.
func unzip(data []byte) (files []program.File, leftOut []string, err error) {
	entries, err := list(data)
	if err != nil {
		return nil, nil, err
	}
	folder, err := programFolder(entries)
	if err != nil {
		return nil, nil, err
	}
	room := uint64(userfile.MaxSize)
	for _, entry := range entries {
		if path.Dir(entry.Name) != folder {
			leftOut = append(leftOut, entry.Name)
			continue
		}
		if entry.UncompressedSize64 > room { // package zip reads no more than an entry declares
			return nil, nil, errors.New("its files are over the limit of 8 MB")
		}
		room -= entry.UncompressedSize64
		contents, err := unpack(entry)
		if err != nil {
			return nil, nil, err
		}
		files = append(files, program.File{Name: path.Base(entry.Name), Data: contents})
	}
	return files, leftOut, nil
}

// list gives the user's own files, outermost first.
func list(data []byte) ([]*zip.File, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is ever written under its paths
		return nil, errors.New("this is not a zip, or not all of one; download it again")
	}
	var entries []*zip.File
	for _, entry := range archive.File {
		entry.Name = strings.TrimPrefix(strings.ReplaceAll(entry.Name, `\`, "/"), "./")
		if !entry.Mode().IsDir() && !slices.ContainsFunc(strings.Split(entry.Name, "/"), isLitter) {
			entries = append(entries, entry)
		}
	}
	if len(entries) > mostEntries {
		return nil, fmt.Errorf("it is over the limit of %d files", mostEntries)
	}
	slices.SortStableFunc(entries, func(a, b *zip.File) int { return depth(a) - depth(b) })
	return entries, nil
}

func depth(entry *zip.File) int { return strings.Count(entry.Name, "/") }

func programFolder(entries []*zip.File) (string, error) {
	programs := slices.DeleteFunc(slices.Clone(entries), func(entry *zip.File) bool {
		return !slices.Contains([]string{".py", ".hex", ".go"}, strings.ToLower(path.Ext(entry.Name)))
	})
	if len(programs) == 0 {
		return "", errors.New("it holds no .py, .hex or .go file")
	}
	folder := path.Dir(programs[0].Name)
	for _, entry := range programs {
		if other := path.Dir(entry.Name); depth(entry) == depth(programs[0]) && other != folder {
			return "", fmt.Errorf("its folders %s and %s each hold a program; unpack it, and open one of them", folder, other)
		}
	}
	return folder, nil
}

func unpack(entry *zip.File) ([]byte, error) {
	if entry.Flags&encryptedFlag != 0 {
		return nil, errors.New("it has a password; unpack it, and open the files in it")
	}
	var data []byte
	contents, err := entry.Open() // which holds only memory, and needs no closing
	if err == nil {
		data, err = io.ReadAll(contents)
	}
	switch {
	case errors.Is(err, zip.ErrAlgorithm):
		return nil, errors.New("it is compressed in an unusual way; unpack it, and open the files in it")
	case err != nil:
		return nil, fmt.Errorf("%s is damaged; download the zip again", entry.Name)
	}
	return data, nil
}
