// Package site builds the page as a static site, with its board as WebAssembly.
// It needs the Go toolchain and the checkout.
package site

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"bitcade/internal/emulator/model"
	"bitcade/internal/frontend/web/page"
	"bitcade/internal/program/firmware"
	"bitcade/internal/support/outfile"
	"bitcade/internal/support/userfile"
)

// hostFile tells the page where its board is. It also marks a folder as a site of ours.
const hostFile = "host.json"

const moduleFile = "bitcade.wasm.gz"

// inlined is what a running board spends its time in. Inlining the rest too would add an eighth to the download.
var inlined = []string{"runtime", "internal/...", "math/bits", "encoding/binary", "bitcade/internal/emulator/..."}

// A Site is the contents of its files, by their paths.
type Site map[string][]byte

// Build compiles the site.
func Build() (Site, error) {
	s := Site{}
	for folder, files := range page.Folders {
		err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				s[folder+path], err = fs.ReadFile(files, path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	if err := s.addWebAssembly(); err != nil {
		return nil, err
	}
	return s.With(nil), nil
}

// With returns the site with firmware, which its visitors then need not give.
func (s Site) With(included firmware.Set) Site {
	s, names := maps.Clone(s), []string{}
	for _, board := range model.Boards {
		if microPython, err := included.MicroPython(board); err == nil {
			s[firmwareFile(board)], names = microPython.Hex().Bytes(), append(names, firmwareFile(board))
		}
	}
	edition := hash(s[moduleFile]) // the desk plays a class again when this or the firmware changes
	for _, name := range names {
		edition += hash(s[name])
	}
	s[hostFile], _ = json.Marshal(map[string]any{"board": "worker", "firmware": names, "edition": edition}) // strings cannot fail
	s[offlineFile] = s.offlineWorker()
	return s
}

func firmwareFile(board model.Board) string {
	return "micropython-" + strings.ToLower(board.String()) + ".hex"
}

func (s Site) addWebAssembly() error {
	var work outfile.Batch
	defer work.Discard()
	scratch, err := work.Scratch()
	if err != nil {
		return err
	}
	built := filepath.Join(scratch, "bitcade.wasm")
	build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", built, "-gcflags=all=-l"}
	for _, pattern := range inlined {
		build = append(build, "-gcflags="+pattern+"=")
	}
	if _, err := runGo(&work, scratch, append(build, "bitcade/internal/frontend/web/wasm")...); err != nil {
		return err
	}
	module, err := os.ReadFile(built)
	if err != nil {
		return err
	}
	s[moduleFile] = compress(module)

	// The loader must be the one of the Go release that compiled the module.
	root, err := runGo(&work, scratch, "env", "GOROOT")
	if err == nil {
		s["wasm_exec.js"], err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	}
	return err
}

func runGo(work *outfile.Batch, scratch string, args ...string) (string, error) {
	var out, complaints bytes.Buffer
	command := exec.Command("go", args...)
	command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "CGO_ENABLED=0", "GOTMPDIR="+scratch)
	command.Stdout, command.Stderr = &out, &complaints
	if err := work.Run(command); err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaints)
	}
	return strings.TrimSpace(out.String()), nil
}

func compress(data []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(data) // a buffer takes everything
	_ = w.Close()
	return out.Bytes()
}

// CompressedSize is what a visitor fetches from a host that uses gzip.
func (s Site) CompressedSize() int {
	size := 0
	for _, data := range s {
		size += min(len(data), len(compress(data)))
	}
	return size
}

// CheckFolder refuses a folder whose own files Write could replace.
func CheckFolder(dir string) error {
	_, notOurs := os.Stat(filepath.Join(dir, hostFile))
	entries, _ := os.ReadDir(dir) // Write reports a folder that cannot be made
	visible := slices.ContainsFunc(entries, func(entry fs.DirEntry) bool { return !strings.HasPrefix(entry.Name(), ".") })
	if visible && notOurs != nil {
		return fmt.Errorf("%s has other files in it; give the site a folder of its own", dir)
	}
	return nil
}

// Write puts the site in a folder, in place of an earlier one, which stays if it cannot.
func (s Site) Write(dir string) error {
	if err := CheckFolder(dir); err != nil {
		return err
	}
	var files []userfile.File
	for _, name := range slices.Sorted(maps.Keys(s)) {
		files = append(files, userfile.File{Name: name, Data: s[name]})
	}
	if _, err := outfile.WriteAll(dir, files); err != nil {
		return err
	}
	for _, board := range model.Boards {
		if s[firmwareFile(board)] == nil {
			_ = os.Remove(filepath.Join(dir, firmwareFile(board))) // usually there is none
		}
	}
	return nil
}
