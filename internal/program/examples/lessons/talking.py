# Talking board: it greets you on A, and says the temperature on B.
from microbit import *
import speech


def say(words):
    display.show(Image.SURPRISED)
    # Try another pitch or speed, from 0 to 255.
    speech.say(words, pitch=60, speed=80)


while True:
    display.show(Image.HAPPY)
    if button_a.was_pressed():
        say("Hello, I am a micro bit.")
    if button_b.was_pressed():
        # It reads a number digit by digit.
        say(str(temperature()) + " degrees.")
    sleep(20)
