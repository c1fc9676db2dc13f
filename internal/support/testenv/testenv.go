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

// Chromium returns the path of Chromium without its windows, which would cost each test as much as its page does.
func Chromium(t testing.TB) string {
	t.Helper()
	return Program(t, "chromium-headless-shell", "chromium-headless-shell")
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

// A Firmware is a release of MicroPython, and where it is if it is at hand.
type Firmware struct{ Version, Board, Path string }

// Firmwares are the releases that the tests run on. Debian has the first.
var Firmwares = []Firmware{
	{"1.0.1", "v1", "/usr/share/firmware-microbit-micropython/firmware.hex"},
	{"1.1.1", "v1", optional("microbit-micropython-v1.hex")},
	{"2.1.2", "v2", optional("microbit-micropython-v2.hex")},
}

// MicroPython101 returns the path of Debian's MicroPython 1.0.1 for the V1.
func MicroPython101(t testing.TB) string {
	t.Helper()
	if _, err := os.Stat(Firmwares[0].Path); err != nil {
		Missing(t, "MicroPython 1.0.1 (Debian package firmware-microbit-micropython)")
	}
	return Firmwares[0].Path
}

// MicroPython111 returns the path of MicroPython 1.1.1 for the V1. See [OptionalHex].
func MicroPython111(t testing.TB) string {
	t.Helper()
	return OptionalHex(t, filepath.Base(Firmwares[1].Path))
}

// MicroPython212 returns the path of MicroPython 2.1.2 for the V2. See [OptionalHex].
func MicroPython212(t testing.TB) string {
	t.Helper()
	return OptionalHex(t, filepath.Base(Firmwares[2].Path))
}

// OptionalHex returns the path of a file in the folder that BITCADE_TEST_FIRMWARE
// names. No package carries these files, so their absence is a skip even in CI.
func OptionalHex(t testing.TB, name string) string {
	t.Helper()
	if _, err := os.Stat(optional(name)); err != nil {
		t.Skipf("needs %s in the folder that BITCADE_TEST_FIRMWARE names", name)
	}
	return optional(name)
}

func optional(name string) string { return filepath.Join(os.Getenv("BITCADE_TEST_FIRMWARE"), name) }
