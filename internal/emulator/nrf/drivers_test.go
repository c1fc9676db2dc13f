package nrf

import (
	"slices"
	"testing"
	"time"

	"bitcade/internal/emulator/model"
	"bitcade/internal/support/radio"

	"bitcade/internal/emulator/arm"
)

// These follow the habits of Rust's, Zephyr's and microbit-dal's drivers.

func TestByteWrittenBeforeTheTransmitterStartsIsSentThen(t *testing.T) {
	for first, want := range map[uint32]string{0: "b", 'a': "ab"} {
		b := newBench(t, model.V1)
		b.put(idUART0, regTXD, first, regEnable, uartEnabled)
		b.wait(time.Millisecond)
		b.want(idUART0, uartEventsTXDRdy, 0)
		b.put(idUART0, uartTasksStartTX, 1)
		b.wait(time.Millisecond)
		b.want(idUART0, uartEventsTXDRdy, 1)
		b.put(idUART0, regTXD, 'b', uartTasksStopTX, 1, uartTasksStartTX, 1)
		if string(b.sent) != want {
			t.Errorf("sent %q, want %q", b.sent, want)
		}
	}
}

func TestFixedPPIChannelsTimeTheRadio(t *testing.T) {
	const compareToTXEn, endToCapture = 1 << 20, 1 << 27
	b := newBench(t, model.V2)
	b.put(idPPI, ppiChenSet, compareToTXEn|endToCapture)
	b.put(idRadio, regShorts, radioShortReadyStart)
	b.put(idTimer0, timerCC, 100, timerTasksStart, 1)
	b.wait(time.Millisecond)
	b.want(idTimer0, timerCC+8, uint32(100+(radio.RampTime+radioOtherTime).Microseconds()))
	if !slices.Equal(b.notices, []string{"the radio with packets of another format than the micro:bit's"}) {
		t.Errorf("notices: %q", b.notices)
	}
}

func TestPWMHoldsItsLastValueOnALampUntilStopped(t *testing.T) {
	b := newBench(t, model.V2)
	copy(b.cpu.RAM(), []byte{250, pwmStartsHigh >> 8})
	start, id := b.Now(), pwmIDs[0]
	b.put(id, pwmPselOut, lampPin, pwmPrescaler, 4, pwmCounterTop, 1000,
		pwmSeqPtr, arm.RAMBase, pwmSeqPtr+4, 1, regEnable, 1, pwmTasksSeqStart, 1)
	b.wait(2100 * time.Microsecond)
	b.put(id, pwmTasksStop, 1)
	b.wait(5 * time.Millisecond)
	var edges []int64
	for _, at := range b.edges {
		edges = append(edges, b.Duration(at-start).Microseconds())
	}
	if want := []int64{0, 250, 1000, 1250, 2000, 2100}; !slices.Equal(edges, want) {
		t.Errorf("edges at %v µs, want %v", edges, want)
	}
}

func TestGPIOTakesBytesAndHalfwords(t *testing.T) {
	b := newBench(t, model.V1)
	for _, c := range []struct {
		offset      uint32
		size        int
		value, want uint32
	}{
		{gpioOut, 4, 0x11223344, 0x11223344},
		{gpioOut + 1, 1, 0xAA, 0x1122AA44},
		{gpioOut + 2, 2, 0xBBCC, 0xBBCCAA44},
		{gpioOutClr + 3, 1, 0x0F, 0xB0CCAA44},
	} {
		(*bus)(b.Chip).Write(gpioBase+c.offset, c.size, c.value)
		if got := b.gpio.read(gpioOut); got != c.want {
			t.Errorf("after %d bytes at %#x, OUT is %#x, want %#x", c.size, c.offset, got, c.want)
		}
	}
}

func TestRTCReadsZeroForAWhileAfterItStarts(t *testing.T) {
	for late := range 31 {
		b := newBench(t, model.V2)
		b.wait(time.Duration(late) * time.Microsecond)
		b.put(idRTC0, rtcTasksClear, 1, rtcTasksStart, 1)
		b.wait(30 * time.Microsecond)
		b.want(idRTC0, rtcCounter, 0)
	}
}

func TestLatchHoldsWhileThePinIsSensed(t *testing.T) {
	const senseHigh = 2 << 16
	b := newBench(t, model.V2)
	b.gpio.write(b.Chip, gpioPinCnf, senseHigh)
	for _, level := range []Pins{1, 0} {
		b.SetOutside(Outside{High: level})
		b.gpio.write(b.Chip, gpioLatch, 1)
		if got := b.gpio.read(gpioLatch); got != uint32(level) {
			t.Errorf("with the pin at %d, LATCH is %d after clearing", level, got)
		}
	}
}
