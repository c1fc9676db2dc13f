// Compare checks that this tree does what an earlier commit did with the test programs: the
// same events, built files and marks. Run it from the root of the checkout:
//
//	go run ./tools/compare [-only 'run 1.0.1 games'] [COMMIT or BINARY]
package main

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"

	"bitcade/internal/support/outfile"
	"bitcade/tools/internal/checkout"
)

const released = "e4708b8"

func main() {
	only := &regexp.Regexp{}
	flag.TextVar(only, "only", regexp.MustCompile(""), "make only the comparisons whose names match this `pattern`")
	flag.Parse()
	log.SetFlags(0)
	outfile.TidyOnSignals()
	if err := compareWith(cmp.Or(flag.Arg(0), released), only); err != nil {
		log.Fatal(err)
	}
}

func compareWith(earlier string, only *regexp.Regexp) error {
	var work outfile.Batch
	defer work.Discard()
	dir, err := work.Scratch()
	if err != nil {
		return err
	}
	before, err := buildEarlier(earlier, filepath.Join(dir, "earlier"))
	if err != nil {
		return err
	}
	now, err := checkout.Build(".", dir)
	if err != nil {
		return err
	}
	return compareAll(jobs(before, dir), only, before, now)
}

func buildEarlier(name, dir string) (string, error) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		return filepath.Abs(name)
	}
	zipped, err := checkout.Run("git", "archive", "--format=zip", name)
	if err != nil {
		return "", err
	}
	source, err := zip.NewReader(bytes.NewReader(zipped), int64(len(zipped)))
	if err != nil {
		return "", err
	}
	if err := os.CopyFS(dir, source); err != nil {
		return "", err
	}
	return checkout.Build(dir, dir)
}

func compareAll(all []job, only *regexp.Regexp, before, now string) error {
	compared, different := 0, 0
	for _, j := range all {
		if !only.MatchString(j.name) {
			continue
		}
		compared++
		if err := j.compare(before, now); err != nil {
			different++
			fmt.Printf("DIFFERS  %s: %v\n", j.name, err)
		} else {
			fmt.Printf("same     %s\n", j.name)
		}
	}
	switch {
	case compared == 0:
		return errors.New("nothing was compared: no name matches -only")
	case different > 0:
		return fmt.Errorf("%d of %d differ", different, compared)
	}
	fmt.Printf("All %d are the same.\n", compared)
	return nil
}
