package nrf

var unmodelledNames = map[uint8]string{
	5:  "NFC",
	14: "the AES unit (ECB)",
	15: "the AES unit (CCM, AAR)",
	18: "the quadrature decoder (QDEC)",
	19: "the comparator (COMP, LPCOMP)",
	29: "the digital microphone input (PDM)",
	37: "the digital audio port (I2S)",
	39: "the chip's own USB port (USBD)",
}

// unmodelled stands in for every other unit. Nordic's units mostly answer
// their nth task with their nth event, so that is what it does: firmware that
// waits for the answer goes on. That is all that an nRF52's event generators (EGU) do.
type unmodelled struct{ signals }

func (u *unmodelled) reset(_ *Chip, id uint8) { u.signals = signals{id: id} }

func (u *unmodelled) write(c *Chip, offset, value uint32) {
	name, exists := unmodelledNames[u.id]
	isTask := isEvent(regEvents + offset)
	if exists && (isTask || offset == regEnable && value != 0) {
		c.wiring.Unmodelled(name)
	}
	if isTask {
		u.raise(c, regEvents+offset)
		return
	}
	u.signals.write(c, offset, value)
}
