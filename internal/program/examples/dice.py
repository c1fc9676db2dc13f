# Dice: shake the board for a number from 1 to 6.
from microbit import *
import random

display.show("?")
while True:
    # This is True once for each shake.
    if accelerometer.was_gesture("shake"):
        roll = random.randint(1, 6)
        display.show(str(roll))
        print("You rolled", roll)
    sleep(20)
