// Package daplink models the V2's interface chip as the main processor sees it
// over I2C: it answers questions about the board, and stores the data log.
//
// The protocol is the one that CODAL's MicroBitPowerManager and
// MicroBitUSBFlashManager speak.
package daplink

import (
	"bytes"
	"encoding/binary"
)

const (
	powerAddress   = 0x70
	storageAddress = 0x72

	readRequest   = 0x10
	readResponse  = 0x11
	writeRequest  = 0x12
	writeResponse = 0x13
	errorResponse = 0x20
	notRecognised = 0x34
)

// properties are those of a V2.00 on USB power.
var properties = map[byte][]byte{
	0x01: {0x04, 0x99},             // board id
	0x02: {0x02, 0x00},             // protocol version
	0x03: {0x01, 0x01},             // DAPLink 0257
	0x04: {0x01},                   // power source
	0x05: {0, 0, 0, 0, 0, 0, 0, 0}, // power consumption
	0x06: {0x02},                   // USB state
}

const (
	fileName   = 0x01
	fileSize   = 0x02
	visibility = 0x03
	diskSize   = 0x06
	sectorSize = 0x07
	readFlash  = 0x0A
	writeFlash = 0x0B
	eraseFlash = 0x0C

	headerSize = 8
	pageSize   = 1024
	pages      = 127
)

// A Chip is the interface chip. A page of its flash is replaced, never changed.
type Chip struct {
	address  uint8
	request  [headerSize + 256]byte
	length   int
	position int  // in the reply
	waiting  bool // the request has not been answered

	reply    [16]byte
	settings [visibility + 1][11]byte
	flash    [pages]*[pageSize]byte // nil while erased
	log      dataLog
}

// Start begins a transfer, and reports whether it is for this chip.
func (c *Chip) Start(address uint8, read bool) bool {
	if address != powerAddress && address != storageAddress {
		return false
	}
	c.position = -1
	if read && c.waiting {
		c.position, c.waiting = 0, false
	}
	if !read {
		c.address, c.position = address, 0
	}
	return true
}

// Write takes a byte of a request. An empty write only wakes the chip, and leaves the last request alone.
func (c *Chip) Write(b byte) {
	if c.position < len(c.request) {
		c.request[c.position] = b
		c.position++
		c.length = c.position
	}
}

// Stop ends a transfer. A request is carried out then, and may add rows to the data log.
func (c *Chip) Stop() (logged [][]string) {
	if c.length == 0 {
		return nil
	}
	request := c.request[:c.length]
	c.length, c.waiting, c.reply = 0, true, [len(c.reply)]byte{}
	if c.address == powerAddress {
		c.answerPower(request)
		return nil
	}
	c.answerStorage(request)
	return c.readLog()
}

// Signals reports whether the chip is pulling the interrupt line low, to say that a reply is ready.
func (c *Chip) Signals() bool { return c.waiting }

// Read gives the next byte of the reply.
func (c *Chip) Read() byte {
	at := c.position
	if at < 0 {
		return 0
	}
	c.position++
	switch {
	case c.reply[0] == readFlash && at >= headerSize:
		return c.flashByte(flashAddress(c.reply[:]) + at - headerSize)
	case at < len(c.reply):
		return c.reply[at]
	}
	return 0
}

func (c *Chip) answerPower(request []byte) {
	property := c.request[1]
	switch value, known := properties[property]; {
	case request[0] == 0:
		c.waiting = false // old firmware wakes the chip with zeros
	case request[0] == readRequest && known:
		copy(c.reply[:], []byte{readResponse, property, byte(len(value))})
		copy(c.reply[3:], value)
	case request[0] == writeRequest:
		copy(c.reply[:], []byte{writeResponse, property})
	default:
		copy(c.reply[:], []byte{errorResponse, notRecognised})
	}
}

func (c *Chip) answerStorage(request []byte) {
	copy(c.reply[:], request)
	switch command := request[0]; {
	case command == fileName, command == fileSize, command == visibility:
		copy(c.settings[command][:], request[1:])
		copy(c.reply[1:], c.settings[command][:])
	case command == diskSize:
		c.reply[1] = pages
	case command == sectorSize:
		binary.BigEndian.PutUint16(c.reply[1:], pageSize)
	case len(request) < headerSize:
	case command == writeFlash:
		c.program(flashAddress(request), request[headerSize:])
	case command == eraseFlash:
		for page := flashAddress(request) / pageSize; page <= flashAddress(request[4:])/pageSize && page < pages; page++ {
			c.flash[page] = nil
		}
	}
}

func flashAddress(header []byte) int { return int(binary.BigEndian.Uint32(header) & 0xFFFFFF) }

func (c *Chip) flashByte(address int) byte {
	if page := address / pageSize; page < pages && c.flash[page] != nil {
		return c.flash[page][address%pageSize]
	}
	return erased
}

var erasedPage = [pageSize]byte(bytes.Repeat([]byte{erased}, pageSize))

func (c *Chip) program(address int, data []byte) {
	for len(data) > 0 && address/pageSize < pages {
		page := erasedPage
		if old := c.flash[address/pageSize]; old != nil {
			page = *old
		}
		part := page[address%pageSize:]
		n := min(len(part), len(data))
		for i, b := range data[:n] {
			part[i] &= b
		}
		c.flash[address/pageSize] = &page
		address, data = address+n, data[n:]
	}
}

// Size is the number of bytes that the chip holds and an earlier copy does not.
func (c *Chip) Size(earlier *Chip) (size int) {
	for i, page := range c.flash {
		if page != nil && page != earlier.flash[i] {
			size += pageSize
		}
	}
	return size + c.log.size(&earlier.log)
}
