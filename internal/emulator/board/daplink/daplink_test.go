package daplink

import (
	"bytes"
	"testing"
)

func exchange(t *testing.T, c *Chip, replyLength int, request ...byte) (reply []byte) {
	t.Helper()
	c.Start(storageAddress, false)
	for _, b := range request {
		c.Write(b)
	}
	c.Stop()
	if !c.Signals() {
		t.Fatalf("no reply to % x", request)
	}
	c.Start(storageAddress, true)
	for range replyLength {
		reply = append(reply, c.Read())
	}
	c.Stop()
	return reply
}

func TestStorageAcrossAPageAndInACopy(t *testing.T) {
	read := func(c *Chip) []byte { return exchange(t, c, 12, readFlash, 0, 3, 0xFE, 0, 0, 0, 4)[headerSize:] }
	var c Chip
	exchange(t, &c, 1, writeFlash, 0, 3, 0xFE, 0, 0, 0, 4, 1, 2, 3, 4)
	saved := c
	exchange(t, &c, 1, writeFlash, 0, 3, 0xFF, 0, 0, 0, 1, 0xF1)
	exchange(t, &c, 1, eraseFlash, 0, 4, 0, 0, 0, 4, 0)
	if got := read(&c); !bytes.Equal(got, []byte{1, 0, 0xFF, 0xFF}) {
		t.Errorf("read % x", got)
	}
	if got := read(&saved); !bytes.Equal(got, []byte{1, 2, 3, 4}) {
		t.Errorf("the copy read % x", got)
	}
}
