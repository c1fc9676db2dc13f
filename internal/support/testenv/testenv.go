// Package testenv finds the outside tools and firmware that some tests compare against.
//
// A test whose reference is missing is skipped, with the name of what to
// install. With BITCADE_REQUIRE_TOOLS=1, as in CI, it fails instead.
package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Missing ends a test that cannot run without what.
func Missing(t testing.TB, what string) {
	t.Helper()
	if os.Getenv("BITCADE_REQUIRE_TOOLS") == "1" {
		t.Fatalf("needs %s", what)
	}
	t.Skipf("needs %s", what)
}

// Path returns where a file is, given its path from the project's root.
func Path(t testing.TB, fromRoot string) string {
	t.Helper()
	goMod, err := exec.CommandContext(t.Context(), "go", "env", "GOMOD").Output()
	if err != nil {
		t.Fatal(err)
	}
	return filepath.Join(filepath.Dir(strings.TrimSpace(string(goMod))), fromRoot)
}

// Program returns the path of a program that comes in the named Debian package.
func Program(t testing.TB, name, debianPackage string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(t, name+" (Debian package "+debianPackage+")")
	}
	return path
}

// Python returns an interpreter that can import a module from the named Debian package.
func Python(t testing.TB, module, debianPackage string) string {
	t.Helper()
	const debianPython = "/usr/bin/python3"
	if exec.CommandContext(t.Context(), debianPython, "-c", "import "+module).Run() != nil {
		Missing(t, "the Python module "+module+" (Debian package "+debianPackage+")")
	}
	return debianPython
}

// MicroPython101 returns the path of Debian's MicroPython 1.0.1 for the V1.
func MicroPython101(t testing.TB) string {
	t.Helper()
	const path = "/usr/share/firmware-microbit-micropython/firmware.hex"
	if _, err := os.Stat(path); err != nil {
		Missing(t, "MicroPython 1.0.1 (Debian package firmware-microbit-micropython)")
	}
	return path
}

// MicroPython111 returns the path of MicroPython 1.1.1 for the V1. See [OptionalHex].
func MicroPython111(t testing.TB) string {
	t.Helper()
	return OptionalHex(t, "microbit-micropython-v1.hex")
}

// MicroPython212 returns the path of MicroPython 2.1.2 for the V2. See [OptionalHex].
func MicroPython212(t testing.TB) string {
	t.Helper()
	return OptionalHex(t, "microbit-micropython-v2.hex")
}

// OptionalHex returns the path of a file in the folder that BITCADE_TEST_FIRMWARE
// names. No package carries these files, so their absence is a skip even in CI.
func OptionalHex(t testing.TB, name string) string {
	t.Helper()
	dir := os.Getenv("BITCADE_TEST_FIRMWARE")
	path := filepath.Join(dir, name)
	if _, err := os.Stat(path); dir == "" || err != nil {
		t.Skipf("needs %s in the folder that BITCADE_TEST_FIRMWARE names", name)
	}
	return path
}
