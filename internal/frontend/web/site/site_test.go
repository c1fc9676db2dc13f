package site

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"bitcade/internal/emulator/model"
	"bitcade/internal/program/firmware"
	"bitcade/internal/program/hexfile/hextest"
)

func TestWriteReplacesAnEarlierSiteAndItsFirmware(t *testing.T) {
	dir, bare := filepath.Join(t.TempDir(), "site"), Site{"js/main.js": []byte("code")}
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
		if string(host) != `{"board":"worker","firmware":`+c.want+`}` || len(hexes) != len(c.included) {
			t.Errorf("%s beside %q", host, hexes)
		}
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
