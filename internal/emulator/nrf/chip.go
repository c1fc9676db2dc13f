// Package nrf models the nRF51822 and nRF52833 microcontrollers: a Cortex-M
// core from package arm, and a file for each peripheral.
//
// Time is counted in processor cycles. No peripheral is ticked: each sets an
// alarm for the next moment at which it has something to do, and the core runs
// undisturbed until the earliest. All that changes lives in plain values, so a
// snapshot is a copy. Names and offsets are those of Nordic's SVD files.
package nrf

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"
	"unsafe"

	"bitcade/internal/emulator/arm"
	"bitcade/internal/emulator/model"
)

type spec struct {
	isNRF52     bool
	application uint32 // where one usually starts, above a SoftDevice
	core        arm.Model
	flashSize   int
	pageSize    uint32
	ramSize     int
	clockShift  uint8  // the core runs at 16 MHz << clockShift
	pinMask     uint32 // the bits of a PSEL register that number a pin
	unitCount   int
}

var specs = [...]spec{
	model.V1: { // nRF51822
		core: arm.M0, application: 0x18000, flashSize: 256 << 10, pageSize: 1 << 10, ramSize: 16 << 10, pinMask: 31, unitCount: 32,
	},
	model.V2: { // nRF52833
		isNRF52: true, core: arm.M4F, application: 0x1C000, flashSize: 512 << 10, pageSize: 4 << 10, ramSize: 128 << 10, clockShift: 2, pinMask: 63, unitCount: maxUnits,
	},
}

// A Config says which chip to build, what is on it and what is around it.
type Config struct {
	Model    model.Board
	Segments []model.Segment
	Seed     int64  // for the random number generator
	Serial   uint32 // is added to the device id, to tell one chip from another
	Wiring   Wiring
	Lamps    Pins // a PWM moves these edge by edge, and only describes what it does to the others
	Plain    bool // see arm.Config
}

// A Chip is a microcontroller with firmware on it.
type Chip struct {
	spec
	cpu    *arm.CPU
	wiring Wiring
	lamps  Pins
	id     uint32 // Config.Serial
	layout layout
	units  [maxUnits]peripheral // pointers into state
	state

	until     uint64 // the end of the current Run
	executing bool   // the core is running, and so keeps the time
	ppiDepth  int
	samples   []uint16 // scratch for Wiring.Samples
}

// state is all that changes, outside the core and its memories.
type state struct {
	now     uint64
	alarms  alarms
	power   powerState
	entropy rand.PCG
	uicr    [uicrSize]byte

	gpio   gpio
	clock  clock
	radio  transceiver
	uart   [2]uart
	serial [4]serialBus
	gpiote gpiote
	adc    adc
	saadc  saadc
	timer  [5]timer
	rtc    [3]rtc
	temp   temp
	rng    rng
	wdt    wdt
	pwm    [4]pwm
	nvmc   nvmc
	ppi    ppi
	absent [maxUnits]unmodelled
}

// New programs a chip and resets it.
func New(config Config) (*Chip, error) {
	c := &Chip{spec: specs[config.Model], wiring: config.Wiring, lamps: config.Lamps, id: config.Serial}
	c.entropy.Seed(uint64(config.Seed), 0x6d6963726f626974)
	flash, err := c.load(config.Segments)
	if err != nil {
		return nil, err
	}
	c.layout = c.findLayout(flash)
	c.cpu = arm.New(arm.Config{
		Model: c.core, FlashSize: c.flashSize, RAMSize: c.ramSize,
		Bus: (*bus)(c), SVC: c.softDeviceCall, NoExecute: c.layout.nordic, Plain: config.Plain,
	})
	c.cpu.WriteFlash(0, flash)
	c.mapUnits()
	c.reset(resetPin) // as the interface chip does after flashing
	return c, nil
}

// load fills the UICR from a hex's segments, and returns what flash is to hold.
func (c *Chip) load(segments []model.Segment) (flash []byte, err error) {
	flash = bytes.Repeat([]byte{0xFF}, c.flashSize)
	copy(c.uicr[:], erasedPage)
	for _, s := range segments {
		switch end := uint64(s.Addr) + uint64(len(s.Data)); {
		case end <= uint64(c.flashSize):
			copy(flash[s.Addr:], s.Data)
		case s.Addr-uicrBase < uicrSize:
			copy(c.uicr[s.Addr-uicrBase:], s.Data)
		case s.Addr < ficrBase:
			return nil, fmt.Errorf("the program reaches address 0x%X, past the end of this board's %d KB of flash", end-1, c.flashSize>>10)
		}
	}
	return flash, nil
}

// reset restarts the chip. Memory keeps its contents, and so does RESETREAS.
func (c *Chip) reset(reason uint32) {
	reasons, retained := c.clock.resetReasons|reason, c.clock.retained
	c.power = powerOn
	c.cpu.Reset(c.layout.application)
	for id := range uint8(c.unitCount) {
		c.resetUnit(id)
	}
	c.clock.resetReasons, c.clock.retained = reasons, retained
	c.gpio.reset()
}

// restart is a reset while the board is on.
func (c *Chip) restart(reason uint32) {
	c.reset(reason)
	c.cpu.Stall(c.Cycles(startUpTime))
	c.updatePins()
	c.wiring.Restarted()
}

const startUpTime = 500 * time.Microsecond

// Run lets time pass up to the given cycle, or a little beyond it: an
// instruction is never left half done. Where the calls fall changes nothing.
func (c *Chip) Run(until uint64) {
	for c.until = until; c.now < c.until; {
		stop := min(c.until, c.alarms.earliest)
		if c.power != powerOn {
			c.ringAlarms(stop)
			continue
		}
		if behind := c.now - min(c.now, c.cpu.Cycles()); behind > 0 {
			c.cpu.Stall(behind) // it has been off
		}
		c.executing = true
		err := c.cpu.Run(stop)
		c.executing = false
		c.ringAlarms(c.cpu.Cycles())
		if err != nil {
			c.stopped(err)
		}
	}
}

// StopAt lets a hook bring the end of the current Run forward.
func (c *Chip) StopAt(cycle uint64) {
	c.until = min(c.until, cycle)
	c.cpu.StopAt(cycle)
}

func (c *Chip) stopped(err error) {
	if errors.Is(err, arm.ErrReset) {
		c.restart(resetRequest)
		return
	}
	c.power = powerCrashed
	c.wiring.Crashed(err)
}

// Now is the number of cycles since power-on.
func (c *Chip) Now() uint64 {
	if c.executing {
		return c.cpu.Cycles()
	}
	return c.now
}

// Hz is the number of cycles in a second.
func (c *Chip) Hz() uint64 { return 16_000_000 << c.clockShift }

// Cycles gives the number of whole cycles in d, which must not be negative.
func (c *Chip) Cycles(d time.Duration) uint64 {
	// A cycle at 16 MHz is 125/2 ns.
	return uint64(d)/125<<(c.clockShift+1) + uint64(d)%125<<(c.clockShift+1)/125
}

// Duration gives the length of a number of cycles, rounded up.
func (c *Chip) Duration(cycles uint64) time.Duration {
	return time.Duration((cycles*125 + 2<<c.clockShift - 1) >> (c.clockShift + 1))
}

// CPU returns the core, for looking at.
func (c *Chip) CPU() *arm.CPU { return c.cpu }

// A Snapshot is a chip's whole state at one moment.
type Snapshot struct {
	state state
	cpu   *arm.Snapshot
}

// Snapshot saves the chip's state.
func (c *Chip) Snapshot() *Snapshot {
	return &Snapshot{state: c.state, cpu: c.cpu.Snapshot()}
}

// Size is the number of bytes that s holds and an earlier snapshot, which may be nil, does not.
func (s *Snapshot) Size(earlier *Snapshot) int {
	return int(unsafe.Sizeof(*s)) + s.cpu.Size(cmp.Or(earlier, &Snapshot{}).cpu)
}

// Restore returns the chip to a snapshot of itself, or of one with the same Config.
func (c *Chip) Restore(s *Snapshot) {
	c.state = s.state
	c.cpu.Restore(s.cpu)
}
