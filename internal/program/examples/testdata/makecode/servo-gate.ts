const lower = () => {
    pins.servoWritePin(AnalogPin.P1, 0)
    basic.showIcon(IconNames.No, 0)
}
lower()
input.onButtonPressed(Button.A, function () {
    pins.servoWritePin(AnalogPin.P1, 90)
    basic.showIcon(IconNames.Yes, 3000)
    lower()
})
