package main

import (
	"bufio"
	"io"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

// A script cannot read the address from a command that is still running.
func TestServePrintsItsAddressAndStopsCleanly(t *testing.T) {
	serve := exec.CommandContext(t.Context(), "bitcade", "serve", "bug", "--addr", "127.0.0.1:0") // TestMain has put it on the PATH
	serve.Env = append(os.Environ(), "BITCADE_OFFLINE=1", "BITCADE_HOME="+t.TempDir())
	out, err := serve.StdoutPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := serve.Start(); err != nil {
		t.Fatal(err)
	}
	line, _ := bufio.NewReader(out).ReadString('\n')
	if !regexp.MustCompile(`^http://127\.0\.0\.1:\d+/\n$`).MatchString(line) {
		t.Fatalf("it printed %q", line)
	}
	response, err := http.Get(strings.TrimSpace(line))
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), "<title>bitcade</title>") {
		t.Errorf("it served %.200q", page)
	}
	if runtime.GOOS == "windows" { // which cannot send an interrupt
		return
	}
	if err := serve.Process.Signal(os.Interrupt); err != nil {
		t.Fatal(err)
	}
	if err := serve.Wait(); err != nil {
		t.Error(err)
	}
}
