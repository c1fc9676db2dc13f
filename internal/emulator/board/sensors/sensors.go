// Package sensors models the accelerometer and the compass on a board's I2C bus.
package sensors

import "time"

// A Bus is a board's two sensors and the movement that they feel. It is a plain value.
type Bus struct {
	Motion   Motion
	devices  [2]device
	selected int
}

// The places of the sensors on a Bus.
const (
	Accelerometer = iota
	Compass
)

// V1 returns the sensors of a V1.3, which every version of the runtimes knows.
func V1() Bus { return newBus(&mma8653, &mag3110) }

// V2 returns the two halves of an LSM303AGR.
func V2() Bus { return newBus(&lsm303Accelerometer, &lsm303Compass) }

func newBus(parts ...*part) Bus {
	b := Bus{Motion: Motion{Gravity: Vector{Z: -oneG}}}
	for i, p := range parts {
		b.devices[i] = device{part: p, registers: p.defaults}
	}
	return b
}

type registers [128]byte

// A part describes a kind of sensor.
type part struct {
	address      uint8
	defaults     registers
	status, data uint8                          // where its status register and its six bytes of data are
	period       func(*registers) time.Duration // between samples; 0 in standby
	signals      func(*registers) bool          // whether it uses its data-ready line
	measure      func(r *registers, m *Motion, now time.Duration) [6]byte
	written      func(*registers) // optional
}

type device struct {
	*part
	registers registers
	pointer   uint8
	addressed bool          // the write under way has set the pointer
	readyAt   time.Duration // when the next sample is
}

const (
	statusAllReady = 0x0F
	wakeTime       = time.Millisecond
)

// Start begins a transfer, and reports whether a sensor has that address.
func (b *Bus) Start(address uint8) bool {
	for i := range b.devices {
		if d := &b.devices[i]; d.address == address {
			b.selected, d.addressed = i, false
			return true
		}
	}
	return false
}

// Write gives a byte to the sensor last addressed: first a register's number, then values.
func (b *Bus) Write(now time.Duration, value byte) {
	d := &b.devices[b.selected]
	if !d.addressed {
		d.pointer, d.addressed = value&0x7F, true
		return
	}
	wasAsleep := d.period(&d.registers) == 0
	d.registers[d.next()] = value
	if d.written != nil {
		d.written(&d.registers)
	}
	if wasAsleep {
		d.readyAt = now + wakeTime
	}
}

// Read takes the next register of the sensor last addressed.
func (b *Bus) Read(now time.Duration) byte {
	d := &b.devices[b.selected]
	register := d.next()
	switch {
	case !d.ready(now):
	case register == d.status:
		return statusAllReady
	case register-d.data < 6:
		sample, period := d.measure(&d.registers, &b.Motion, now), d.period(&d.registers)
		copy(d.registers[d.data:], sample[:])
		d.readyAt += ((now-d.readyAt)/period + 1) * period
	}
	return d.registers[register]
}

func (d *device) next() uint8 {
	register := d.pointer
	d.pointer = (d.pointer + 1) & 0x7F
	return register
}

func (d *device) ready(now time.Duration) bool {
	return now >= d.readyAt && d.period(&d.registers) != 0
}

// SignalsAt returns the time from which a sensor asserts its data-ready line,
// until it is read. It returns false if the sensor is not going to.
func (b *Bus) SignalsAt(sensor int) (time.Duration, bool) {
	d := &b.devices[sensor]
	return d.readyAt, d.signals(&d.registers) && d.period(&d.registers) != 0
}
