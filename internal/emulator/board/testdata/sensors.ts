basic.showIcon(IconNames.Yes, 100)
for (const brightness of [200, 128, 85]) {
    led.setBrightness(brightness)
    basic.pause(100)
}
radio.setGroup(1)
radio.sendNumber(3)
input.onGesture(Gesture.Shake, () => serial.writeLine("shake"))
input.lightLevel()
basic.pause(200)
serial.writeLine([
    input.lightLevel(), input.temperature(),
    input.acceleration(Dimension.X), input.acceleration(Dimension.Y), input.acceleration(Dimension.Z),
].join(" "))
