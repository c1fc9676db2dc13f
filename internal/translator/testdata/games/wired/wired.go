// Package wired tries each part of the board in turn. Its variables have the names that MicroPython needs.
package wired

import (
	"fmt"

	"bitcade/microbit"
)

var pin1, compass = 3, 4

type lamp struct {
	*microbit.Board
	pin microbit.Pin
}

func (l lamp) blink() {
	for _, on := range []bool{true, false} {
		l.pin.Set(on)
		l.Pin16.Set(!on)
		l.Sleep(100)
	}
}

func await(b *microbit.Board, question string, isDone func() bool) {
	b.Print(question)
	for !isDone() {
		b.Sleep(10)
	}
}

func Outputs(b *microbit.Board) {
	for _, pin := range []microbit.Pin{b.Pin1, b.Pin8, b.Pin12, b.Pin13, b.Pin14, b.Pin15} {
		lamp{b, pin}.blink()
	}
	b.Pin1.SetLevel(pin1 * 100)
	b.Sleep(200)
	b.Pin1.SetLevel(0)
	b.Sleep(100)
	neopixel := [3]int{0xff8000, compass}
	b.Pin2.ShowPixels(neopixel[:])
	b.Sleep(100)
	b.Pin2.ShowPixels(neopixel[1:])
	b.Melody("c:2 c eb5 r:1 F#4")
	b.StartMelody("a:8 b")
	b.Display.StartScroll("Hi")
	b.Sleep(300)
	b.Tone(1000, 100)
	b.Sleep(1800)
	b.Display.StartScroll("cut short")
	b.Sleep(500)
	b.Display.Show(microbit.Heart)
	for _, angle := range []int{0, 90, 180} {
		b.Pin1.SetAngle(angle)
		b.Sleep(300)
	}
	b.Print("done")
}

func Inputs(b *microbit.Board) {
	await(b, "high?", func() bool { return b.Pin8.IsHigh() && !b.Pin12.IsHigh() })
	await(b, "dial?", func() bool { return b.Pin1.Level()/100 == 7 })
	await(b, "touch?", func() bool { return b.Pin2.IsTouched() })
	await(b, "dark?", func() bool { return b.LightLevel() < 20 })
	for _, gesture := range []microbit.Gesture{microbit.TiltLeft, microbit.LogoUp, microbit.FaceDown, microbit.Freefall} {
		await(b, string(gesture)+"?", func() bool { return b.Accelerometer.WasGesture(gesture) })
	}
	temperature := b.Temperature()
	b.Print(fmt.Sprint(temperature, " degrees"))
	await(b, "east?", func() bool { return (b.Heading()+5)/10 == 9 })

	radio := 7
	b.Radio.Join(radio)
	b.Print("listening")
	b.Sleep(300)
	for message := b.Radio.Receive(); message != ""; message = b.Radio.Receive() {
		b.Radio.Send(message[:2] + "!")
	}
	b.Print("done")
}

func V2(b *microbit.Board) {
	await(b, "logo?", func() bool { return b.Logo.IsTouched() })
	await(b, "loud?", func() bool { return b.SoundLevel() > 150 })
	b.Print("done")
}
