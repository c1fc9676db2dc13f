# Data logger: it notes the heat and the light, to chart under Data.
from microbit import *

try:
    import log
except ImportError:
    log = None  # A V1 has no log, but it can still print.

logging = True
while True:
    # A pauses the logging, and starts it again.
    if button_a.was_pressed():
        logging = not logging
    if logging:
        display.show(Image.YES)
        heat, light = temperature(), display.read_light_level()
        print("temperature: {}, light: {}".format(heat, light))
        if log:
            # Each call adds a row, with the time in front.
            log.add(temperature=heat, light=light)
    else:
        display.show(Image.ASLEEP)
    sleep(1000)
