from microbit import *

while True:
    if button_a.is_pressed():
        display.show(Image.HAPPY)
    elif button_b.is_pressed():
        display.show(Image.SAD)
    elif accelerometer.was_gesture("shake"):
        display.show(Image.SURPRISED)
    sleep(20)
