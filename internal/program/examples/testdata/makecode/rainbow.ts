const strip = pins.createBuffer(12 * 3)
let start = 0
basic.forever(function () {
    for (let i = 0; i < 12; i++) {
        const hue = (start + i * 30) % 360, rising = hue % 120 * 2, falling = 240 - rising
        const rgb = hue < 120 ? [falling, rising, 0] : hue < 240 ? [0, falling, rising] : [rising, 0, falling]
        strip[3 * i] = rgb[1]
        strip[3 * i + 1] = rgb[0]
        strip[3 * i + 2] = rgb[2]
    }
    light.sendWS2812Buffer(strip, DigitalPin.P1)
    start = (start + 6) % 360
    basic.pause(20)
})
