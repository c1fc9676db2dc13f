//go:build !windows

package usb

import (
	"errors"
	"fmt"
	"io"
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

const firstDetails = "DAPLink Firmware - see https://mbed.com/daplink\r\nVersion: 0234\r\n"

func wantFound(t *testing.T, drives []Drive, err error, want string) {
	t.Helper()
	if got := fmt.Sprint(drives); err != nil || got != want {
		t.Errorf("got %s, %v\nwant %s", got, err, want)
	}
}

// Here a folder may be called E:\, and stands for that drive.
func TestWindows(t *testing.T) {
	onDesk(t, func(d desk) {
		d.t.Chdir(d.mount(""))
		labels := map[string]string{`E:\`: "MICROBIT", `F:\`: "MICROBIT", `G:\`: "MICROBIT", `H:\`: "MICROBIT", `I:\`: "MAINTENANCE", `J:\`: "PHOTOS"}
		d.system = windowsSystem{func(root string) (string, bool) { return labels[root], labels[root] != "" }}
		d.mount(`C:\`, "DETAILS.TXT", details("9904cc", 0)) // a copy on the hard disk
		d.mount(`E:\`, "DETAILS.TXT", details("9904aa", 0))
		d.mount(`F:\`, "DETAILS.TXT", details("9904bb", 0))
		d.mount(`G:\`, "DETAILS.TXT", firstDetails, "MICROBIT.HTM", "")
		d.mount(`H:\`, "DETAILS.TXT", firstDetails, "MICROBIT.HTM", "")
		d.mount(`I:\`, "DETAILS.TXT", firstDetails, "HELP_FAQ.HTM", "")
		d.mount(`J:\`, "holiday.jpg", "")

		all, passedOver, err := d.Find(true)
		wantFound(d.t, all, err, `[micro:bit V2 at E:\ micro:bit V2 at F:\ micro:bit V1 at G:\ micro:bit V1 at H:\]`)
		wantError(d.t, errors.Join(passedOver...), `I:\: the board is in MAINTENANCE mode`)
		_, _, err = d.Find(false)
		wantError(d.t, err, "4 boards are plugged in")

		// Windows takes these for other spellings of two of the drives.
		d.mount(`e:`, "DETAILS.TXT", details("9904aa", 0))
		d.mount(`g:`, "DETAILS.TXT", firstDetails, "MICROBIT.HTM", "")
		named, err := d.Open(`E:\`, `e:`, `F:\`, `G:\`, `g:`, `H:\`)
		wantFound(d.t, named, err, fmt.Sprint(all))
		_, err = d.Open(`I:\`)
		wantError(d.t, err, "MAINTENANCE mode")

		// A board may come back under another letter.
		labels[`K:\`] = "MICROBIT"
		go d.actLikeDAPLink(all[1], `K:\`, "FAIL.TXT", "error: The transfer timed out.")
		wantError(d.t, d.Flash(all[1], hex, io.Discard), "timed out")
	})
}

func TestMacOS(t *testing.T) {
	onDesk(t, func(d desk) {
		d.system = unixSystem{root: d.dir}
		d.mount("Volumes/Macintosh HD", "DETAILS.TXT", details("9904cc", 0))
		d.mount("Volumes/MICROBIT") // left behind by a board that was pulled out
		second := d.mount("Volumes/MICROBIT 1", "DETAILS.TXT", details("9904aa", 0), "._DETAILS.TXT", "\x00\x05\x16\x07", ".metadata_never_index", "")
		third := d.mount("Volumes/MICROBIT 2", "DETAILS.TXT", firstDetails, "MICROBIT.HTM", "")
		d.mount("Volumes/MAINTENANCE 1", "HELP_FAQ.HTM", "")

		all, passedOver, err := d.Find(true)
		wantFound(d.t, all, err, fmt.Sprintf("[micro:bit V2 at %s micro:bit V1 at %s]", second, third))
		wantError(d.t, errors.Join(passedOver...), "MAINTENANCE mode")
		named, err := d.Open(second, third, third+"/", second+"/../MICROBIT 2")
		wantFound(d.t, named, err, fmt.Sprint(all))

		go d.actLikeDAPLink(all[0], "Volumes/MICROBIT")
		if err := d.Flash(all[0], hex, io.Discard); err != nil {
			d.t.Error(err)
		}
	})
}

func TestLinux(t *testing.T) {
	d := newDesk(t)
	d.system = unixSystem{root: d.dir}
	d.mount("dev/disk/by-label", "MICROBIT", "")
	_, _, err := d.Find(false)
	wantError(t, err, "udisksctl mount -b /dev/disk/by-label/MICROBIT")

	d.mount("proc/self", "mounts", "/dev/sdb /media/ada/MICROBIT vfat rw 0 0\n/dev/sdb /mnt/again vfat rw 0 0\n")
	first := d.mount("media/ada/MICROBIT", "DETAILS.TXT", details("9900aa", 0))
	d.mount("mnt/again", "DETAILS.TXT", details("9900aa", 0))
	drives, _, err := d.Find(false)
	wantFound(t, drives, err, "[micro:bit V1 at "+first+"]")
}
