# My program: change something, then press Run.
from microbit import *

while True:
    if button_a.is_pressed():
        display.show(Image.HAPPY)
    elif button_b.is_pressed():
        display.scroll("Hello!")
    else:
        display.show(Image.HEART)
    sleep(20)
