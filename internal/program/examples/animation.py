# Animation: draw your own pictures, and show them in turn.
from microbit import *

# Each group of five digits is a row. 0 is dark, and 9 is the brightest.
dot = Image("00000:00000:00900:00000:00000")
ring = Image("00000:09990:09390:09990:00000")
edge = Image("99999:93339:93039:93339:99999")

while True:
    for picture in [dot, ring, edge]:
        display.show(picture)
        sleep(300)  # milliseconds
