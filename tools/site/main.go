// Site builds the browser page as a static site. Run it from the checkout:
//
//	go run ./tools/site [-o site] [-firmware MICROPYTHON.hex]...
package main

import (
	"flag"
	"fmt"
	"log"

	"bitcade/internal/frontend/web/site"
	"bitcade/internal/program/firmware"
	"bitcade/internal/support/userfile"
)

func main() {
	log.SetFlags(0)
	var included firmware.Set
	dir := flag.String("o", "site", "the `folder` to write")
	flag.Func("firmware", "include the MicroPython in this hex `file`; give it again for the other board", func(path string) error {
		data, err := userfile.Read(path)
		if err != nil {
			return err
		}
		set, err := firmware.Parse(data)
		included = append(included, set...)
		return err
	})
	flag.Parse()
	if flag.NArg() > 0 {
		log.Fatal("usage: go run ./tools/site [-o FOLDER] [-firmware MICROPYTHON.hex]...")
	}
	if err := build(*dir, included); err != nil {
		log.Fatal(err)
	}
}

func build(dir string, included firmware.Set) error {
	if err := site.CheckFolder(dir); err != nil {
		return err
	}
	built, err := site.Build()
	if err != nil {
		return err
	}
	built = built.With(included)
	if err := built.Write(dir); err != nil {
		return err
	}
	fmt.Printf("%s: %d files, %.2f MB compressed. Copy the folder to any static host.\n", dir, len(built), float64(built.CompressedSize())/1e6)
	return nil
}
