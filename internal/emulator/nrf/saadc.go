package nrf

import (
	"encoding/binary"
	"time"
)

const (
	saadcTasksStart          = 0x000
	saadcTasksSample         = 0x004
	saadcTasksStop           = 0x008
	saadcTasksCalibrate      = 0x00C
	saadcEventsStarted       = 0x100
	saadcEventsEnd           = 0x104
	saadcEventsDone          = 0x108
	saadcEventsResultDone    = 0x10C
	saadcEventsCalibrateDone = 0x110
	saadcEventsStopped       = 0x114
	saadcPselP               = 0x510 // and every 16 bytes
	saadcConfig              = 0x518
	saadcResolution          = 0x5F0
	saadcOversample          = 0x5F4
	saadcSampleRate          = 0x5F8
	saadcResultPtr           = 0x62C
	saadcResultAmount        = 0x634
	saadcChannels            = 8

	saadcBurst    = 1 << 24
	saadcOwnTimer = 1 << 12

	saadcBatchTime = time.Millisecond
)

var saadcPins = [8]int{2, 3, 4, 5, 28, 29, 30, 31}

// saadc is the nRF52's converter. Samples that come at a steady pace are
// written in batches, each of which ends no later than the buffer does.
type saadc struct {
	unit
	started  bool
	buffer   transfer // counted in results
	gathered uint64   // samples towards the next oversampled result

	period     uint64 // of the steady pace, or 0
	lastSample uint64
}

// reset leaves the pace alone, since that belongs to a timer.
func (s *saadc) reset(_ *Chip, id uint8) {
	period := s.period
	if s.get(saadcSampleRate)&saadcOwnTimer != 0 {
		period = 0
	}
	*s = saadc{unit: newUnit(id), period: period, lastSample: s.lastSample}
}

func (s *saadc) write(c *Chip, offset, value uint32) {
	s.catchUp(c)
	switch offset {
	case saadcTasksStart:
		s.started, s.buffer, s.gathered = true, s.newTransfer(saadcResultPtr), 0
		s.raise(c, saadcEventsStarted)
	case saadcTasksSample:
		if rate := s.get(saadcSampleRate); rate&saadcOwnTimer != 0 {
			s.period, s.lastSample = uint64(max(rate&0x7FF, 80))<<c.clockShift, c.Now()
		}
		s.sample(c, 1, c.Now())
	case saadcTasksStop:
		s.started = false
		s.set(saadcResultAmount, s.buffer.done)
		s.raise(c, saadcEventsStopped)
	case saadcTasksCalibrate:
		s.raise(c, saadcEventsCalibrateDone)
	default:
		s.unit.write(c, offset, value)
	}
	s.arm(c)
}

func (s *saadc) canBePaced(c *Chip) bool { return c.isNRF52 && s.period == 0 }

// pace stands for a SAMPLE task once a period from now on, or with 0 ends that.
func (s *saadc) pace(c *Chip, period uint64) {
	s.catchUp(c)
	s.period, s.lastSample = period, c.Now()
	s.arm(c)
}

func (s *saadc) channelsInUse() (n uint32) {
	for ch := range uint32(saadcChannels) {
		n += bit(s.get(saadcPselP+16*ch) != 0)
	}
	return n
}

// samplesPerScan is the number of SAMPLE tasks that give a result for each channel.
func (s *saadc) samplesPerScan() uint64 {
	for ch := range uint32(saadcChannels) {
		if s.get(saadcPselP+16*ch) != 0 && s.get(saadcConfig+16*ch)&saadcBurst != 0 {
			return 1
		}
	}
	return 1 << min(s.get(saadcOversample), 8)
}

func (s *saadc) arm(c *Chip) {
	if s.period == 0 || !s.started || s.channelsInUse() == 0 {
		c.clearAlarm(s.id)
		return
	}
	perScan, channels := s.samplesPerScan(), s.channelsInUse()
	scans := uint64(1) // CODAL waits for the first result
	if s.buffer.done > 0 {
		left := uint64((s.buffer.length - s.buffer.done + channels - 1) / channels)
		scans = max(1, min(left, c.Cycles(saadcBatchTime)/(perScan*s.period)))
	}
	c.setAlarm(s.id, s.lastSample+(scans*perScan-min(s.gathered, perScan-1))*s.period)
}

func (s *saadc) alarm(c *Chip) {
	s.catchUp(c)
	s.arm(c)
}

func (s *saadc) catchUp(c *Chip) {
	if s.period == 0 {
		return
	}
	if count := (c.Now() - s.lastSample) / s.period; count > 0 {
		s.lastSample += count * s.period
		s.sample(c, count, s.lastSample)
	}
}

// sample carries out a number of SAMPLE tasks, the last of them at a given cycle.
func (s *saadc) sample(c *Chip, count, last uint64) {
	if !s.started || s.get(regEnable) == 0 {
		return
	}
	perScan := s.samplesPerScan()
	s.gathered += count
	for s.gathered >= perScan && !s.buffer.finished() {
		s.gathered -= perScan
		s.scan(c, last-s.gathered*s.period)
	}
	full := s.buffer.finished()
	if full {
		s.started = false
		s.set(saadcResultAmount, s.buffer.done)
	}
	s.raise(c, saadcEventsDone)
	s.raise(c, saadcEventsResultDone)
	if full {
		s.raise(c, saadcEventsEnd)
	}
}

func (s *saadc) scan(c *Chip, at uint64) {
	for ch := range uint32(saadcChannels) {
		input := s.get(saadcPselP + 16*ch)
		if input == 0 || s.buffer.finished() {
			continue
		}
		if memory := c.dma(s.buffer.address+2*s.buffer.done, 2); len(memory) == 2 {
			binary.LittleEndian.PutUint16(memory, s.convert(c, input, s.get(saadcConfig+16*ch), at))
		}
		s.buffer.done++
	}
}

func (s *saadc) convert(c *Chip, input, config uint32, at uint64) uint16 {
	voltage := 1.0 // inputs past the pins are the supply
	if input <= uint32(len(saadcPins)) {
		voltage = c.wiring.Voltage(saadcPins[input-1], at)
	}
	voltage *= [...]float64{1. / 6, 1. / 5, 1. / 4, 1. / 3, 1. / 2, 1, 2, 4}[config>>8&7]
	voltage /= [...]float64{0.6 / supplyVolts, 1. / 4}[config>>12&1]
	full := 256 << (2 * (s.get(saadcResolution) & 3))
	return uint16(min(int(voltage*float64(full)), full-1))
}
