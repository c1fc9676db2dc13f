# Traffic lights: three LEDs on the pins change when A is pressed.
from microbit import *

red, amber, green = pin0, pin1, pin2


# 1 switches an LED on, and 0 switches it off.
def lights(r, a, g):
    red.write_digital(r)
    amber.write_digital(a)
    green.write_digital(g)


while True:
    lights(0, 0, 1)
    display.show("A")
    # Cars may go until someone wants to cross.
    while not button_a.was_pressed():
        sleep(20)
    display.clear()
    lights(0, 1, 0)
    sleep(1000)
    lights(1, 0, 0)
    display.show(Image.STICKFIGURE)
    sleep(3000)
    display.clear()
    lights(1, 1, 0)
    sleep(1000)
