package sensors

import (
	"encoding/binary"
	"math"
	"time"
)

// The registers are those that Lancaster University's drivers use, and the
// signs undo what those drivers do for the way each part is mounted.

const (
	mmaRange   = 0x0E
	mmaControl = 0x2A
	mmaIntOn   = 0x2D
)

var mma8653 = part{
	address: 0x1D, defaults: registers{0x0D: 0x5A}, status: 0x00, data: 0x01,
	period: func(r *registers) time.Duration {
		micros := [...]time.Duration{1250, 2500, 5000, 10000, 20000, 80000, 160000, 640000}[r[mmaControl]>>3&7]
		return micros * time.Microsecond * time.Duration(r[mmaControl]&1)
	},
	signals: func(r *registers) bool { return r[mmaIntOn]&1 != 0 },
	measure: func(r *registers, m *Motion, now time.Duration) [6]byte {
		scale := r[mmaRange] & 3
		v := m.acceleration(now, scale)
		// The drivers drop the low bytes, so round to what they keep.
		return pack(binary.BigEndian, counts(-v.X, scale, 8), counts(-v.Y, scale, 8), counts(v.Z, scale, 8))
	},
}

const (
	magMode    = 0x08
	magControl = 0x10
)

var mag3110 = part{
	address: 0x0E, defaults: registers{0x07: 0xC4}, status: 0x00, data: 0x01,
	period: func(r *registers) time.Duration {
		control := r[magControl]
		return 12500 * time.Microsecond << (control>>5 + control>>3&3) * time.Duration(control&1)
	},
	signals: func(*registers) bool { return true },
	measure: func(_ *registers, m *Motion, now time.Duration) [6]byte {
		const nanotesla = 100
		v := m.field(now, nanotesla)
		return pack(binary.BigEndian, -v.X, -v.Y, -v.Z)
	},
	written: func(r *registers) { r[magMode] = r[magControl] & 1 },
}

const (
	lsmControl1 = 0x20
	lsmControl3 = 0x22
	lsmControl4 = 0x23
	lsmConfigA  = 0x60
	lsmConfigC  = 0x62
)

var lsm303Accelerometer = part{
	address: 0x19, defaults: registers{0x0F: 0x33, lsmControl1: 0x07}, status: 0x27, data: 0x28,
	period: func(r *registers) time.Duration {
		return time.Microsecond * [16]time.Duration{0, 1000000, 100000, 40000, 20000, 10000, 5000, 2500, 617, 744}[r[lsmControl1]>>4]
	},
	signals: func(r *registers) bool { return r[lsmControl3]&0x10 != 0 },
	measure: func(r *registers, m *Motion, now time.Duration) [6]byte {
		scale := r[lsmControl4] >> 4 & 3
		v := m.acceleration(now, scale)
		return pack(binary.LittleEndian, counts(v.X, scale, 10), counts(-v.Y, scale, 10), counts(v.Z, scale, 10))
	},
}

var lsm303Compass = part{
	address: 0x1E, defaults: registers{0x4F: 0x40, lsmConfigA: 0x03}, status: 0x67, data: 0x68,
	period: func(r *registers) time.Duration {
		if idle := r[lsmConfigA]&2 != 0; idle {
			return 0
		}
		return time.Millisecond * [...]time.Duration{100, 50, 20, 10}[r[lsmConfigA]>>2&3]
	},
	signals: func(r *registers) bool { return r[lsmConfigC]&1 != 0 },
	measure: func(_ *registers, m *Motion, now time.Duration) [6]byte {
		const nanotesla = 150
		v := m.field(now, nanotesla)
		return pack(binary.LittleEndian, v.X, -v.Y, v.Z)
	},
}

// counts gives an acceleration as the top bits of 16, for a range of ±2 g << scale.
func counts(milliG int, scale uint8, bits int) int {
	limit := float64(int(1) << (bits - 1))
	steps := math.Round(float64(milliG) * limit / float64(int(2*oneG)<<scale))
	return int(min(max(steps, -limit), limit-1)) << (16 - bits)
}

func pack(order binary.ByteOrder, values ...int) (data [6]byte) {
	high := 0
	if order == binary.LittleEndian {
		high = 1
	}
	for i, v := range values {
		data[2*i+high], data[2*i+1-high] = byte(v>>8), byte(v)
	}
	return data
}
