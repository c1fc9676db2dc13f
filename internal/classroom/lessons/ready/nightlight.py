from microbit import *

while True:
    if display.read_light_level() < 50:
        display.show(Image.DIAMOND)
    else:
        display.clear()
    sleep(100)
