# Servo gate: A lifts the barrier on pin 1, which comes down by itself.
from microbit import *


# A servo wants a pulse every 20 ms. A level of 26 makes
# the pulses for 0 degrees, and 128 those for 180.
def turn(degrees):
    pin1.write_analog(26 + degrees * 102 // 180)


pin1.set_analog_period(20)
while True:
    turn(0)
    display.show(Image.NO)
    if button_a.was_pressed():
        turn(90)
        display.show(Image.YES)
        sleep(3000)
    sleep(20)
