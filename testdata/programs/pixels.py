from microbit import *
import neopixel

strip = neopixel.NeoPixel(pin0, 60)
while True:
    for frame in range(250):
        strip[frame % 60] = (frame, 255 - frame, 40)
        strip.show()
        sleep(18)
    print("done")
