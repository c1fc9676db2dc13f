// Release builds the archives for Linux, macOS and Windows into dist/, with
// their checksums. Run it from the root of the checkout:
//
//	go run ./tools/release 1.0.0
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"

	"bitcade/internal/support/outfile"
	"bitcade/internal/support/userfile"
)

var version = regexp.MustCompile(`^\d+\.\d+\.\d+[-.\w]*$`)

func main() {
	log.SetFlags(0)
	outfile.TidyOnSignals()
	if len(os.Args) != 2 || !version.MatchString(os.Args[1]) {
		log.Fatal("usage: go run ./tools/release VERSION, such as 1.0.0")
	}
	if err := release(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func release(version string) error {
	var files []userfile.File
	var sums []byte
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, processor := range []string{"amd64", "arm64"} {
			name, data, err := archive(version, system, processor)
			if err != nil {
				return err
			}
			files = append(files, userfile.File{Name: name, Data: data})
			sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(data), name)
		}
	}
	paths, err := outfile.WriteAll("dist", append(files, userfile.File{Name: "SHA256SUMS", Data: sums}))
	fmt.Println(strings.Join(paths, "\n"))
	return err
}

func archive(version, system, processor string) (name string, data []byte, err error) {
	var work outfile.Batch
	defer work.Discard()
	stage, err := work.Scratch()
	if err != nil {
		return "", nil, err
	}
	name = fmt.Sprintf("bitcade-%s-%s-%s", version, system, processor)
	if err := fill(&work, filepath.Join(stage, name), version, system, processor); err != nil {
		return "", nil, err
	}
	if system == "windows" {
		data, err = zipped(os.DirFS(stage))
		return name + ".zip", data, err
	}
	data, err = tarred(os.DirFS(stage))
	return name + ".tar.gz", data, err
}

// fill puts the program, its licence and its manual in a folder.
func fill(work *outfile.Batch, dir, version, system, processor string) error {
	if err := os.CopyFS(filepath.Join(dir, "docs"), os.DirFS("docs")); err != nil {
		return err
	}
	for _, name := range []string{"README.md", "LICENSE"} {
		text, err := os.ReadFile(name)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, name), text, 0o644); err != nil {
			return err
		}
	}
	build := exec.Command("go", "build", "-trimpath", "-ldflags", "-s -w -X main.version="+version, "-o", dir, "./cmd/bitcade")
	build.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor)
	build.Stderr = os.Stderr
	return work.Run(build)
}

func zipped(files fs.FS) ([]byte, error) {
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	err := errors.Join(w.AddFS(files), w.Close())
	return out.Bytes(), err
}

func tarred(files fs.FS) ([]byte, error) {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	w := tar.NewWriter(compressor)
	err := errors.Join(w.AddFS(files), w.Close(), compressor.Close())
	return out.Bytes(), err
}
