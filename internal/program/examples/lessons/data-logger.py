# Data logger: a V2 notes the temperature and the light every second.
from microbit import *
import log

log.set_labels("temperature", "light")
logging = True

while True:
    # A pauses the logging, and starts it again.
    if button_a.was_pressed():
        logging = not logging
    if logging:
        display.show(Image.YES)
        # Each call adds a row, with the time in front.
        log.add(temperature=temperature(), light=display.read_light_level())
    else:
        display.show(Image.ASLEEP)
    sleep(1000)
