package program

import (
	"bytes"
	"strings"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/catalogue"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile"
	"bitcade/internal/support/testenv"
)

func TestHexIsForTheBoardsAtHand(t *testing.T) {
	p := python(t, "print(1)")
	for want, set := range map[string]firmware.Set{
		"V1 (MicroPython 9.9) and V2 (MicroPython 9.9); ":   standIns(t, model.V2, model.V1),
		"V1 (MicroPython 9.9); This hex is for a V1 only: ": standIns(t, model.V1),
		"V2 (MicroPython 9.9); This hex is for a V2 only: ": standIns(t, model.V2),
	} {
		build := must(p.Hex(Options{Firmware: set}))(t)
		if got := build.String() + "; " + build.Note; !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
		if h := must(hexfile.Parse(build.Bytes()))(t); len(h.Images) != len(set) {
			t.Errorf("%s has %d images", want, len(h.Images))
		}
	}
}

func TestTooBigForTheFlash(t *testing.T) {
	options := Options{Firmware: append(debianV1(t), standIns(t, model.V2)...)}
	_, err := python(t, strings.Repeat("#", 16_000)).Hex(options)
	wantError(t, err, "game.py: too big for V1")
	wantError(t, err, "--board v2")
	_, err = python(t, strings.Repeat("#", 30_000)).Hex(options)
	if wantError(t, err, "too big for V1"); strings.Contains(err.Error(), "--board") {
		t.Errorf("offers a V2 that has no room either: %v", err)
	}
}

func TestBuiltInGamesPassTheTrialAndBuildTheSameTwice(t *testing.T) {
	options := Options{Firmware: debianV1(t)}
	for _, name := range append(catalogue.Names(), "clicker-original") {
		first, second := must(must(Open(name))(t).Hex(options))(t), must(must(Open(name))(t).Hex(options))(t)
		if failure := first.Trial(); failure != nil {
			t.Errorf("%s %v", name, failure)
		}
		if !bytes.Equal(first.Bytes(), second.Bytes()) {
			t.Errorf("%s builds differently each time", name)
		}
	}
}

func TestTrialSeesALatePanic(t *testing.T) {
	p := python(t, "from microbit import *\nsleep(2500)\npanic(42)")
	failure := must(p.Hex(Options{Board: model.V1, Firmware: debianV1(t)}))(t).Trial()
	if failure == nil || !strings.HasPrefix(failure.Event.Text, "panic 042") {
		t.Errorf("got %v", failure)
	}
}

func TestTrialOfAUniversalHex(t *testing.T) {
	options := Options{Firmware: realFirmware(t, testenv.MicroPython111(t), testenv.MicroPython212(t))}
	for source, want := range map[string]string{
		"x = bytearray(20000)":                      "is too big for V1: main.py line 1: MemoryError",
		"x = bytearray(90000)":                      "is too big for V1 and V2: main.py line 1: MemoryError",
		"no_such_name":                              "fails on V1 and V2: main.py line 1: NameError",
		"import microphone_test":                    "fails on V1 and V2: main.py line 1: ImportError",
		"from microbit import *\nspeaker.off()":     "--board v2",
		"import os\nassert '51' in os.uname()[4]\n": "fails on V2: main.py line 2: AssertionError",
	} {
		failure := must(python(t, source).Hex(options))(t).Trial()
		if failure == nil || !failure.Certain() || !strings.Contains(failure.Error(), want) {
			t.Errorf("%q gives %v, want %q", source, failure, want)
		}
	}
}

// BenchmarkBuild is all that `bitcade build asteroids -o F.hex` does, but for writing the file.
func BenchmarkBuild(b *testing.B) {
	v1, v2 := testenv.MicroPython111(b), testenv.MicroPython212(b)
	for b.Loop() {
		build := must(must(Open("asteroids"))(b).Hex(Options{Firmware: realFirmware(b, v1, v2)}))(b)
		if failure := build.Trial(); failure != nil || len(build.Bytes()) == 0 {
			b.Fatal(failure)
		}
	}
}
