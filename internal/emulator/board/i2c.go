package board

import "bitcade/internal/emulator/model"

// Only the board's own chips are on I2C. On a V1 they share the edge connector's bus.

func (w wiring) I2CStart(scl int, address uint8, read bool) bool {
	if scl != w.sensorClock {
		return false
	}
	w.atInterface = w.model == model.V2 && w.interfaceChip.Start(address, read)
	return w.atInterface || w.sensors.Start(address)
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
	w.interfaceChip.Stop()
	w.noticeMissedShake()
	w.updateOutside()
}
