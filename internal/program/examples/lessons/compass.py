# Compass: an arrow points north, however the board is turned.
from microbit import *

# A compass must first be tilted about, until the display is full.
compass.calibrate()

while True:
    # 0 is north, 90 east, 180 south and 270 west.
    heading = compass.heading()
    # The eight arrows go clockwise, 45 degrees apart.
    # When the board turns right, north is further to its left.
    arrow = round(-heading / 45) % 8
    display.show(Image.ALL_ARROWS[arrow])
    sleep(100)
