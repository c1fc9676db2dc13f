package board

import (
	"slices"

	"bitcade/internal/emulator/model"
	"bitcade/internal/emulator/nrf"
)

// Only the board's own chips are on I2C. On a V1 they share the edge connector's bus.

// otherSensors are the addresses at which the runtimes look for the sensors of later V1s.
var otherSensors = []uint8{0x19, 0x1E, 0x1F}

func (w wiring) I2CStart(scl int, address uint8, read bool) bool {
	inside := scl == w.sensorClock
	w.atInterface = inside && w.model == model.V2 && w.interfaceChip.Start(address, read)
	answers := w.atInterface || inside && w.sensors.Start(address)
	if !answers && scl != nrf.NoPin && w.edgePins.Has(scl) && (!inside || !slices.Contains(otherSensors, address)) {
		w.Unmodelled("an I2C device on the edge connector")
	}
	return answers
}

func (w wiring) I2CWrite(b byte) {
	if w.atInterface {
		w.interfaceChip.Write(b)
	} else {
		w.sensors.Write(w.chipTime(), b)
	}
}

func (w wiring) I2CRead() byte {
	if w.atInterface {
		return w.interfaceChip.Read()
	}
	return w.sensors.Read(w.chipTime())
}

func (w wiring) I2CStop() {
	for _, row := range w.interfaceChip.Stop() {
		w.logged(row)
	}
	w.noticeMissedGesture()
	w.updateOutside()
}
