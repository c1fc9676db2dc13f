package leds

import "time"

// A Matrix is how a board's LEDs are wired. One is lit while its row is driven high and its column low.
type Matrix struct {
	rows, columns []int
	pins          uint64
	leds          [][]set // by row, then by the set of columns
	drives        []drive
}

// A drive is a runtime's timing of a row's turn.
type drive struct {
	period  time.Duration
	full    time.Duration // lit for this long, an LED's brightness is 255
	latency time.Duration // what turning it off adds
	jitter  int           // how far a brightness may wander, out of 255
}

const none = -1

// V1 has three rows of nine, scattered over the grid.
var V1 = newMatrix([]int{13, 14, 15}, []int{4, 5, 6, 7, 8, 9, 10, 11, 12}, [][]int{
	{0, 2, 4, 19, 18, 17, 16, 15, 11},
	{14, 10, 12, 1, 3, 23, 21, none, none},
	{22, 24, 20, 5, 6, 7, 8, 9, 13},
}, []drive{dal, dalSensingLight})

// The timings of microbit-dal's MicroBitDisplay.
var (
	dal             = drive{period: 6 * time.Millisecond, full: 5700 * time.Microsecond, latency: dalLatency, jitter: 2}
	dalSensingLight = drive{period: 5 * time.Millisecond, full: 4750 * time.Microsecond, latency: dalLatency, jitter: 2}
)

const dalLatency = 30 * time.Microsecond

// V2 is wired as it looks.
var V2 = newMatrix([]int{21, 22, 15, 24, 19}, []int{28, 11, 31, 37, 30}, [][]int{
	{0, 1, 2, 3, 4}, {5, 6, 7, 8, 9}, {10, 11, 12, 13, 14}, {15, 16, 17, 18, 19}, {20, 21, 22, 23, 24},
}, []drive{
	// CODAL's NRF52LEDMatrix, without and with light sensing.
	{period: 53333 * time.Microsecond / 16, full: 255 * 208 * time.Microsecond / 16},
	{period: 44444 * time.Microsecond / 16, full: 255 * 173 * time.Microsecond / 16},
})

func newMatrix(rows, columns []int, places [][]int, drives []drive) *Matrix {
	m := &Matrix{rows: rows, columns: columns, drives: drives}
	for row, pin := range rows {
		m.pins |= 1 << pin
		leds := make([]set, 1<<len(columns))
		for chosen := range leds {
			for column, led := range places[row] {
				if led != none && chosen>>column&1 != 0 {
					leds[chosen] |= 1 << led
				}
			}
		}
		m.leds = append(m.leds, leds)
	}
	for _, pin := range columns {
		m.pins |= 1 << pin
	}
	return m
}

// Pins has a bit for each pin of the matrix.
func (m *Matrix) Pins() uint64 { return m.pins }

// Rows has a bit for the pin of each row.
func (m *Matrix) Rows() (pins uint64) {
	for _, pin := range m.rows {
		pins |= 1 << pin
	}
	return pins
}

// decode returns a bit for each row that is high, and the LEDs that are lit.
func (m *Matrix) decode(driven, high uint64) (rows uint, on set) {
	if high&m.pins == 0 {
		return 0, 0
	}
	low, columns := driven&^high, uint64(0)
	for i, pin := range m.columns {
		columns |= low >> (pin & 63) & 1 << (i & 63)
	}
	for i, pin := range m.rows {
		if high>>(pin&63)&1 != 0 {
			rows |= 1 << i
			on |= m.leds[i][columns]
		}
	}
	return rows, on
}

// row returns all of a row's LEDs.
func (m *Matrix) row(n int) set { return m.leds[n][len(m.leds[n])-1] }

// driveWith returns the timing of the runtime that gives each row a period.
func (m *Matrix) driveWith(period time.Duration) drive {
	for _, d := range m.drives {
		if near(period, d.period) {
			return d
		}
	}
	return drive{period: period, full: period, jitter: 3}
}

func near(a, b time.Duration) bool { return (a - b).Abs() < b/50 }
