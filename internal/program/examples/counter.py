# Counter: A counts up, and B starts again.
from microbit import *

count = 0  # a variable remembers a number
display.show("0")
while True:
    if button_a.was_pressed():
        count = (count + 1) % 10  # after 9 comes 0
        display.show(str(count))
    if button_b.was_pressed():
        count = 0
        display.show("0")
    sleep(20)
