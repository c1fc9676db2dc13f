// Bench times the bitcade command, beside QEMU where QEMU can do the same work,
// and prints the medians as a Markdown table. Run it from the root of the checkout:
//
//	go run ./tools/bench [-rounds 5] [-only V1] [-against path/to/another/bitcade]
package main

import (
	"flag"
	"fmt"
	"log"
	"strings"

	"bitcade/internal/support/outfile"
	"bitcade/tools/internal/checkout"
)

func main() {
	rounds := flag.Int("rounds", 5, "how often to time each command")
	only := flag.String("only", "", "time only the work whose name holds this")
	against := flag.String("against", "", "compare with this bitcade, such as an earlier release, in place of QEMU")
	flag.Parse()
	log.SetFlags(0)
	outfile.TidyOnSignals()
	if err := benchmark(max(*rounds, 1), *only, *against); err != nil {
		log.Fatal(err)
	}
}

func benchmark(rounds int, only, against string) error {
	var work outfile.Batch
	defer work.Discard()
	dir, err := work.Scratch()
	if err != nil {
		return err
	}
	bitcade, err := checkout.Build(".", dir)
	if err != nil {
		return err
	}
	peer := "QEMU"
	if against != "" {
		peer = "the other"
	}
	fmt.Printf("| Work | bitcade | Memory | × real time | %s | × %[1]s |\n|---|--:|--:|--:|--:|--:|\n", peer)
	for _, w := range workloads(bitcade, dir) {
		if !strings.Contains(w.name, only) {
			continue
		}
		if row, err := w.measure(rounds, against); err != nil {
			log.Printf("%s is left out: %v", w.name, err)
		} else {
			fmt.Println(row)
		}
	}
	return nil
}
