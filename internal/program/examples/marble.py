# Marble: tilt the board with I, J, K and L to roll a light around.
from microbit import *


def place(tilt):
    # A tilt is from about -1000 to 1000, and a place on the display from 0 to 4.
    return min(max(2 + round(tilt / 300), 0), 4)


while True:
    x = place(accelerometer.get_x())
    y = place(accelerometer.get_y())
    display.clear()
    display.set_pixel(x, y, 9)
    sleep(50)
