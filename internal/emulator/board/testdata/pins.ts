pins.digitalWritePin(DigitalPin.P1, 1)
basic.pause(100)
pins.digitalWritePin(DigitalPin.P1, 0)
for (let i = 0; i < 10; i++) {
    pins.servoWritePin(AnalogPin.P0, 180)
    basic.pause(40)
}
pins.digitalWritePin(DigitalPin.P0, 0)
basic.pause(50)
pins.analogWritePin(AnalogPin.P2, 512)
basic.pause(300)
pins.analogWritePin(AnalogPin.P2, 0)
basic.pause(50)
led.enable(false)
pins.digitalWritePin(DigitalPin.P3, 1)
basic.pause(50)
serial.writeValue("dial", pins.analogReadPin(AnalogPin.P4))
light.sendWS2812Buffer(hex`00ff00010203`, DigitalPin.P8)
// These are the fields of a strip in MakeCode's neopixel extension. Mode 2 has white LEDs.
class Strip {
    constructor(public buf: Buffer, public pin: DigitalPin, public brightness: number, public start: number, public length: number, public mode: number) { }
}
const strip = new Strip(pins.createBuffer(12), DigitalPin.P13, 255, 0, 3, 2)
strip.buf.write(0, hex`030303100000001000000010`)
light.sendWS2812Buffer(strip.buf, strip.pin)
basic.pause(strip.brightness * strip.start + strip.length + strip.mode)
input.onPinPressed(TouchPin.P1, () => serial.writeLine("touched"))
pins.onPulsed(DigitalPin.P12, PulseValue.High, () => serial.writeValue("ms", Math.round(pins.pulseDuration() / 1000)))
serial.writeLine("ready")
