const lights = (r: number, a: number, g: number) => {
    pins.digitalWritePin(DigitalPin.P0, r)
    pins.digitalWritePin(DigitalPin.P1, a)
    pins.digitalWritePin(DigitalPin.P2, g)
}
lights(0, 0, 1)
input.onButtonPressed(Button.A, function () {
    lights(0, 1, 0)
    basic.pause(1000)
    lights(1, 0, 0)
    basic.showIcon(IconNames.StickFigure, 3000)
    basic.clearScreen()
    lights(1, 1, 0)
    basic.pause(1000)
    lights(0, 0, 1)
})
