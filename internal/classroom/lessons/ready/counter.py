from microbit import *

count = 0
while True:
    if button_a.was_pressed():
        count += 1
        display.show(count)
    if button_b.was_pressed() and count > 0:
        count -= 1
        display.show(count)
    sleep(20)
