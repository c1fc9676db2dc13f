//go:build !windows

package usb

import (
	"slices"
	"testing"
)

func TestMountTable(t *testing.T) {
	got := fatMounts(`/dev/sda2 / ext4 rw,relatime 0 0
server:/home /home nfs4 rw 0 0
/dev/sdb /media/Ms\040"Ada"/MICROBIT1 vfat rw,nosuid,flush 0 0
E:\134 /mnt/e 9p rw,dirsync,aname=drvfs;path=E:\ 0 0
`)
	if want := []string{`/media/Ms "Ada"/MICROBIT1`, "/mnt/e"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
