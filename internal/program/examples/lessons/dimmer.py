# Dimmer: a dial on pin 1 sets how bright the LED on pin 2 is.
from microbit import *

while True:
    # Both go from 0 to 1023.
    level = pin1.read_analog()
    pin2.write_analog(level)
    # The display shows it too, in five rows.
    for y in range(5):
        brightness = 9 if level > y * 205 else 0
        for x in range(5):
            display.set_pixel(x, 4 - y, brightness)
    sleep(50)
