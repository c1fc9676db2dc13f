// Bench times the bitcade command, beside QEMU where QEMU can do the same work,
// and prints the medians as a Markdown table. Run it from the root of the checkout:
//
//	go run ./tools/bench [-rounds 5] [-only V1]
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
	flag.Parse()
	log.SetFlags(0)
	outfile.TidyOnSignals()
	if err := benchmark(max(*rounds, 1), *only); err != nil {
		log.Fatal(err)
	}
}

func benchmark(rounds int, only string) error {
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
	fmt.Println("| Work | bitcade | Memory | × real time | QEMU | × QEMU |\n|---|--:|--:|--:|--:|--:|")
	for _, w := range workloads(bitcade, dir) {
		if !strings.Contains(w.name, only) {
			continue
		}
		if row, err := w.measure(rounds); err != nil {
			log.Printf("%s is left out: %v", w.name, err)
		} else {
			fmt.Println(row)
		}
	}
	return nil
}
