# Rainbow: colours run along twelve NeoPixels on pin 1.
from microbit import *
import neopixel

strip = neopixel.NeoPixel(pin1, 12)


# A colour is (red, green, blue), each up to 255. As the hue goes
# from 0 to 359, red fades to green, then to blue, then to red.
def colour(hue):
    rising = hue % 120 * 2
    falling = 240 - rising
    if hue < 120:
        return (falling, rising, 0)
    if hue < 240:
        return (0, falling, rising)
    return (rising, 0, falling)


start = 0
while True:
    for i in range(len(strip)):
        strip[i] = colour((start + i * 30) % 360)
    # Nothing changes until this sends the colours.
    strip.show()
    start = (start + 6) % 360
    sleep(40)
