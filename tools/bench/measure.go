package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A method is how commands are timed.
type method struct {
	rounds  int
	against string // another bitcade, to take QEMU's place
	cpu     bool   // processor time, and not the clock's
}

// A result holds the median seconds of both sides. With no peer, theirs is 0.
type result struct {
	workload
	last         sample
	ours, theirs float64
}

func (r result) ratio() float64 { return r.theirs / r.ours }

func (r result) row() string {
	cells := [...]string{r.name, fmt.Sprintf("%.3f s", r.ours), r.last.memory, 5: ""}
	if r.paced {
		cells[3] = fmt.Sprintf("%.1f", r.last.boardSeconds/r.ours)
	}
	if r.theirs != 0 {
		cells[4], cells[5] = fmt.Sprintf("%.3f s", r.theirs), fmt.Sprintf("%.2f", r.ratio())
	}
	return "| " + strings.Join(cells[:], " | ") + " |"
}

// measure times the two commands in turn, so that both meet the same load.
func (m method) measure(w workload) (r result, err error) {
	if w.prepare != nil {
		if err := w.prepare(); err != nil {
			return r, err
		}
	}
	if w.once {
		m.rounds = 1
	}
	var ours, theirs []float64
	for range m.rounds {
		if r.last, err = m.timeOurs(w.command); err != nil {
			return r, err
		}
		var other sample
		if m.against != "" {
			other, err = m.timeOurs(append([]string{m.against}, w.command[1:]...))
		} else if w.qemu != nil {
			other.seconds, err = m.timeUntil(w.marker, w.qemu)
		}
		if err != nil {
			return r, err
		}
		ours, theirs = append(ours, r.last.seconds), append(theirs, other.seconds)
	}
	r.workload, r.ours, r.theirs = w, median(ours), median(theirs)
	return r, nil
}

func (m method) seconds(elapsed time.Duration, process *os.ProcessState) float64 {
	if m.cpu {
		elapsed = process.UserTime() + process.SystemTime()
	}
	return elapsed.Seconds()
}

type sample struct {
	seconds, boardSeconds float64
	memory                string
}

// timeOurs times a whole process, start-up included.
func (m method) timeOurs(command []string) (sample, error) {
	cmd := exec.Command(command[0], command[1:]...)
	var problems bytes.Buffer
	cmd.Stderr = &problems
	start := time.Now()
	out, err := cmd.Output()
	if err != nil {
		return sample{}, fmt.Errorf("%w: %s", err, &problems)
	}
	s := sample{seconds: m.seconds(time.Since(start), cmd.ProcessState), memory: peakMemory(cmd.ProcessState)}
	out = bytes.TrimSpace(out)
	var event struct{ MS float64 }
	if json.Unmarshal(out[bytes.LastIndexByte(out, '\n')+1:], &event) == nil {
		s.boardSeconds = event.MS / 1000
	}
	return s, nil
}

// timeUntil times a process from its start until it prints the marker.
func (m method) timeUntil(marker string, command []string) (seconds float64, err error) {
	ctx, stop := context.WithTimeout(context.Background(), 2*time.Minute)
	defer stop()
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	out, err := cmd.StdoutPipe()
	if err != nil {
		return 0, err
	}
	start := time.Now()
	if err := cmd.Start(); err != nil {
		return 0, err
	}
	printed := false
	for lines := bufio.NewScanner(out); !printed && lines.Scan(); {
		printed = strings.Contains(lines.Text(), marker)
	}
	elapsed := time.Since(start)
	stop()
	_ = cmd.Wait() // it never ends by itself, so it has been killed
	if !printed {
		return 0, fmt.Errorf("%s never printed %q", command[0], marker)
	}
	return m.seconds(elapsed, cmd.ProcessState), nil
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
