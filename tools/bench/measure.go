package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// measure times the two commands in turn, so that both meet the same load, and returns a table row.
func (w workload) measure(rounds int, against string) (string, error) {
	if w.prepare != nil {
		if err := w.prepare(); err != nil {
			return "", err
		}
	}
	if w.once {
		rounds = 1
	}
	var ours, theirs []float64
	var last sample
	for range rounds {
		var err error
		if last, err = timeOurs(w.ours); err != nil {
			return "", err
		}
		ours = append(ours, last.seconds)
		if against != "" {
			other, err := timeOurs(append([]string{against}, w.ours[1:]...))
			if err != nil {
				return "", err
			}
			theirs = append(theirs, other.seconds)
		} else if w.qemu != nil {
			seconds, err := timeUntil(w.marker, w.qemu)
			if err != nil {
				return "", err
			}
			theirs = append(theirs, seconds)
		}
	}
	cells := [...]string{w.name, fmt.Sprintf("%.3f s", median(ours)), last.memory, 5: ""}
	if w.paced {
		cells[3] = fmt.Sprintf("%.1f", last.boardSeconds/median(ours))
	}
	if theirs != nil {
		cells[4] = fmt.Sprintf("%.3f s", median(theirs))
		cells[5] = fmt.Sprintf("%.2f", median(theirs)/median(ours))
	}
	return "| " + strings.Join(cells[:], " | ") + " |", nil
}

type sample struct {
	seconds, boardSeconds float64
	memory                string
}

// timeOurs times a whole process, start-up included.
func timeOurs(command []string) (sample, error) {
	cmd := exec.Command(command[0], command[1:]...)
	var problems bytes.Buffer
	cmd.Stderr = &problems
	start := time.Now()
	out, err := cmd.Output()
	if err != nil {
		return sample{}, fmt.Errorf("%w: %s", err, &problems)
	}
	s := sample{seconds: time.Since(start).Seconds(), memory: peakMemory(cmd.ProcessState)}
	out = bytes.TrimSpace(out)
	var event struct{ MS float64 }
	if json.Unmarshal(out[bytes.LastIndexByte(out, '\n')+1:], &event) == nil {
		s.boardSeconds = event.MS / 1000
	}
	return s, nil
}

// timeUntil times a process from its start until it prints the marker.
func timeUntil(marker string, command []string) (seconds float64, err error) {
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
	defer func() {
		stop()
		_ = cmd.Wait() // it never ends by itself, so it has been killed
	}()
	for lines := bufio.NewScanner(out); lines.Scan(); {
		if strings.Contains(lines.Text(), marker) {
			return time.Since(start).Seconds(), nil
		}
	}
	return 0, fmt.Errorf("%s never printed %q", command[0], marker)
}

func median(values []float64) float64 {
	sorted := slices.Sorted(slices.Values(values))
	return (sorted[(len(sorted)-1)/2] + sorted[len(sorted)/2]) / 2
}
