// Package checkout builds bitcade from source, for the tools that run it.
package checkout

import (
	"bytes"
	"fmt"
	"os/exec"
	"path/filepath"
)

// Build builds the bitcade command of the source in one folder into another, and returns its path.
func Build(source, into string) (string, error) {
	bitcade := filepath.Join(into, "bitcade.exe") // which every system runs
	_, err := Run("go", "build", "-C", source, "-o", bitcade, "./cmd/bitcade")
	return bitcade, err
}

// Run returns a command's output. An error has what the command said about it.
func Run(command ...string) ([]byte, error) {
	cmd := exec.Command(command[0], command[1:]...)
	var problems bytes.Buffer
	cmd.Stderr = &problems
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", filepath.Base(command[0]), err, &problems)
	}
	return out, nil
}
