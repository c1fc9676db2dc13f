basic.forever(function () {
    const level = pins.analogReadPin(AnalogPin.P1)
    pins.analogWritePin(AnalogPin.P2, level)
    for (let y = 0; y < 5; y++)
        for (let x = 0; x < 5; x++)
            led.plotBrightness(x, 4 - y, level > y * 205 ? 255 : 0)
    basic.pause(30)
})
