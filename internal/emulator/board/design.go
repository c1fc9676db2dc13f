package board

import (
	"bitcade/internal/emulator/board/leds"
	"bitcade/internal/emulator/board/sensors"
	"bitcade/internal/emulator/model"
	"bitcade/internal/emulator/nrf"
)

// A design is a model's circuit. Pins are the chip's GPIO numbers, with 32 for P1.00.
type design struct {
	model      model.Board
	matrix     *leds.Matrix
	newSensors func() sensors.Bus

	buttonA, buttonB, logo nrf.Pins
	pulledUp               nrf.Pins // by resistors on the board
	touchable              nrf.Pins // pulled up through 10 MΩ
	speaker                nrf.Pins
	edge                   []int // in the order of hardware.EdgePins
	edgePins, rows         nrf.Pins
	readyLines             [2]readyLine
	sensorClock            int
	usbTX, usbRX           int
}

// A readyLine is how a sensor says that it has a new sample.
type readyLine struct {
	pin        nrf.Pins
	activeHigh bool
}

var (
	v1Edge = []int{3, 2, 1, 4, 5, 17, 12, 11, 18, 10, 6, 26, 20, 23, 22, 21, 16, 0, 30}
	v2Edge = []int{2, 3, 4, 31, 28, 14, 37, 11, 10, 9, 30, 23, 12, 17, 1, 13, 34, 26, 32}
)

var designs = map[model.Board]*design{
	model.V1: {
		model: model.V1, matrix: leds.V1, newSensors: sensors.V1,
		buttonA: pins(17), buttonB: pins(26),
		pulledUp:  pins(17, 26, 19, 0, 30, 25, 28),
		touchable: pins(3, 2, 1),
		edge:      v1Edge, edgePins: pins(v1Edge...), rows: nrf.Pins(leds.V1.Rows()),
		readyLines:  [2]readyLine{sensors.Accelerometer: {pin: pins(28)}, sensors.Compass: {pin: pins(29), activeHigh: true}},
		sensorClock: 0, usbTX: 24, usbRX: 25,
	},
	model.V2: {
		model: model.V2, matrix: leds.V2, newSensors: sensors.V2,
		buttonA: pins(14), buttonB: pins(23), logo: pins(36),
		pulledUp:  pins(14, 23, 18, 8, 16, 26, 32, 40, 25),
		touchable: pins(2, 3, 4, 36),
		speaker:   pins(0),
		edge:      v2Edge, edgePins: pins(v2Edge...), rows: nrf.Pins(leds.V2.Rows()),
		readyLines:  [2]readyLine{{pin: pins(25)}, {pin: pins(25)}},
		sensorClock: 8, usbTX: 6, usbRX: 40,
	},
}

func pins(numbers ...int) (set nrf.Pins) {
	for _, n := range numbers {
		set |= 1 << n
	}
	return set
}
