// Site builds the browser page as a static site. Run it from the checkout:
//
//	go run ./tools/site [-o site] [-micropython] [-firmware MICROPYTHON.hex]...
package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"log"

	"bitcade/internal/emulator/model"
	"bitcade/internal/frontend/web/site"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/firmware/download"
	"bitcade/internal/support/outfile"
	"bitcade/internal/support/userfile"
)

func main() {
	log.SetFlags(0)
	outfile.TidyOnSignals()
	var included firmware.Set
	dir := flag.String("o", "site", "the `folder` to write")
	usual := flag.Bool("micropython", false, "include the MicroPython that bitcade itself uses, which it may download")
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
		log.Fatal("usage: go run ./tools/site [-o FOLDER] [-micropython] [-firmware MICROPYTHON.hex]...")
	}
	if *usual {
		set, err := usualFirmware()
		if err != nil {
			log.Fatal(err)
		}
		included = append(included, set...)
	}
	if err := build(*dir, included); err != nil {
		log.Fatal(err)
	}
}

func usualFirmware() (set firmware.Set, err error) {
	store := firmware.NewStore()
	store.Download = func(board model.Board) ([]byte, error) {
		if download.Offline() {
			return nil, download.ErrOffline
		}
		return download.Pinned[board].Fetch(context.Background(), download.Patience, io.Discard)
	}
	for _, board := range model.Boards {
		microPython, err := store.MicroPython(board)
		if err != nil {
			return nil, err
		}
		set = append(set, microPython)
	}
	return set, nil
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
