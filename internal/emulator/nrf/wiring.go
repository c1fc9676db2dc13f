package nrf

import "bitcade/internal/support/radio"

// Pins is a set of GPIO pins. Bit 32 is P1.00.
type Pins uint64

// NoPin stands for a signal that is not connected.
const NoPin = -1

// Samples are the duty values of a PWM's sequence, or of a part of it, out of Top. The first is at the cycle Start, and one follows every Step.
type Samples struct {
	Pins        Pins
	Start, Step uint64
	Top         int
	Duty        []uint16
	Whole       uint64 // the length of the sequence, in cycles
}

// Wiring is the board around a chip. Its methods are called at [Chip.Now].
type Wiring interface {
	// Outputs reports which pins the chip drives, and which of those are high.
	// It is called for each change, and for each write of a whole port.
	Outputs(driven, high Pins)

	// Voltage is the voltage on a pin at a moment just past, as a part of the supply's.
	Voltage(pin int, at uint64) float64

	// Celsius is the temperature of the chip.
	Celsius() int

	// Transmit takes a byte that a UART starts to send on a pin.
	Transmit(pin int, b byte)

	// Samples takes what a PWM too fast to hear has just played.
	Samples(Samples)

	// Pulses reports that a PWM now holds a pin high for part of each period, or with no period that it has let go.
	Pulses(pin Pins, high, period uint64)

	// MadeOutput reports that a pin has been configured as an output, even if it was one before.
	MadeOutput(pin Pins, highDrive bool)

	// MadeInput reports that a pin has been configured as a digital input, even if it was one before.
	MadeInput(pin Pins, pullUp, pullDown bool)

	// RoutedSerial reports that a UART has been connected to a pin.
	RoutedSerial(pin Pins)

	// I2CStart addresses a device on the bus whose clock is the pin scl, and
	// reports whether it answers. I2CWrite and I2CRead then reach that device.
	I2CStart(scl int, address uint8, read bool) bool
	I2CWrite(b byte)
	I2CRead() byte
	I2CStop()

	// Broadcast takes a packet that the radio starts to send.
	Broadcast(radio.Packet)

	// Alarm is called at the time given to [Chip.SetAlarm].
	Alarm(n int)

	// Unmodelled names a part of the chip that the firmware uses in vain.
	Unmodelled(what string)

	// Restarted follows each reset but the first.
	Restarted()

	// Crashed reports the fault that has stopped the core for good.
	Crashed(fault error)
}
