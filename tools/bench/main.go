// Bench times the bitcade command, beside QEMU where QEMU can do the same work,
// and prints the medians as a Markdown table, with a headline for the varied programs.
// Run it from the root of the checkout:
//
//	go run ./tools/bench [-rounds 5] [-only V1] [-cpu] [-against path/to/another/bitcade]
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"math"
	"slices"
	"strings"

	"bitcade/internal/support/outfile"
	"bitcade/tools/internal/checkout"
)

func main() {
	rounds := flag.Int("rounds", 5, "how often to time each command")
	only := flag.String("only", "", "time only the work whose name holds this")
	against := flag.String("against", "", "compare with this bitcade, such as an earlier release, in place of QEMU")
	cpu := flag.Bool("cpu", false, "count the time of all a process's threads, which is steadier than the clock on a busy machine")
	flag.Parse()
	log.SetFlags(0)
	outfile.TidyOnSignals()
	if err := benchmark(method{max(*rounds, 1), *against, *cpu}, *only); err != nil {
		log.Fatal(err)
	}
}

func benchmark(m method, only string) error {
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
	if m.against != "" {
		peer = "the other"
	}
	fmt.Printf("| Work | bitcade | Memory | × real time | %s | × %[1]s |\n|---|--:|--:|--:|--:|--:|\n", peer)
	varied := map[string][]result{}
	for _, w := range workloads(bitcade, dir) {
		if !strings.Contains(w.name, only) {
			continue
		}
		r, err := m.measure(w)
		if err != nil {
			log.Printf("%s is left out: %v", w.name, err)
			continue
		}
		fmt.Println(r.row())
		if r.theirs != 0 {
			varied[w.variedOn] = append(varied[w.variedOn], r)
		}
	}
	for _, board := range []string{"V1", "V2"} {
		if results := varied[board]; results != nil {
			fmt.Printf("\n%s, %d varied programs: %s\n", board, len(results), headline(results, peer))
		}
	}
	return nil
}

func headline(results []result, peer string) string {
	var logs float64
	for _, r := range results {
		logs += math.Log(r.ratio())
	}
	worst := slices.MinFunc(results, func(a, b result) int { return cmp.Compare(a.ratio(), b.ratio()) })
	return fmt.Sprintf("%.2f × %s in the geometric mean, and %.2f at worst (%s).",
		math.Exp(logs/float64(len(results))), peer, worst.ratio(), worst.name)
}
