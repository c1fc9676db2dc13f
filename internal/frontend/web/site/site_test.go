package site

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
)

func TestWriteReplacesAnEarlierSiteAndItsFirmware(t *testing.T) {
	dir, bare := filepath.Join(t.TempDir(), "site"), Site{"js/main.js": []byte("code")}
	earlier := ""
	for _, c := range []struct {
		included firmware.Set
		want     string
	}{
		{firmware.Set{hextest.Firmware(t, hextest.StandIn(model.V2, "2.1.2"))}, `["micropython-v2.hex"]`},
		{nil, `[]`},
	} {
		if err := bare.With(c.included).Write(dir); err != nil {
			t.Fatal(err)
		}
		host, _ := os.ReadFile(filepath.Join(dir, hostFile))
		hexes, _ := filepath.Glob(filepath.Join(dir, "*.hex"))
		edition, rest, _ := strings.Cut(strings.TrimPrefix(string(host), `{"board":"worker","edition":"`), `",`)
		if rest != `"firmware":`+c.want+`}` || edition == earlier || len(hexes) != len(c.included) {
			t.Errorf("%s beside %q", host, hexes)
		}
		earlier = edition
	}
}

func TestWriteLeavesSomeoneElsesFolderAlone(t *testing.T) {
	index := filepath.Join(t.TempDir(), "index.html")
	if err := os.WriteFile(index, []byte("my blog"), 0o644); err != nil {
		t.Fatal(err)
	}
	err := Site{"index.html": []byte("bitcade")}.With(nil).Write(filepath.Dir(index))
	if kept, _ := os.ReadFile(index); string(kept) != "my blog" || err == nil || !strings.Contains(err.Error(), "a folder of its own") {
		t.Errorf("%q is left, with the error %v", kept, err)
	}
}

func TestAnEarlierSiteStaysWholeIfTheNewOneCannotBeWritten(t *testing.T) {
	dir, v2 := t.TempDir(), firmware.Set{hextest.Firmware(t, hextest.StandIn(model.V2, "2.1.2"))}
	if err := (Site{"a.js": []byte("old"), "z/z.js": nil}).With(v2).Write(dir); err != nil {
		t.Fatal(err)
	}
	before, _ := fs.Glob(os.DirFS(dir), "*")
	err := Site{"a.js": []byte("new"), "b.js": nil, "z": nil}.With(nil).Write(dir) // z is a folder
	after, _ := fs.Glob(os.DirFS(dir), "*")
	if kept, _ := os.ReadFile(filepath.Join(dir, "a.js")); err == nil || string(kept) != "old" || !slices.Equal(before, after) {
		t.Errorf("%v left %q, and %q of %q", err, kept, after, before)
	}
}
