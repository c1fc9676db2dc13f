from microbit import *


def lights(red, amber, green):
    pin0.write_digital(red)
    pin1.write_digital(amber)
    pin2.write_digital(green)


while True:
    lights(0, 0, 1)
    if button_a.is_pressed():
        lights(0, 1, 0)
        sleep(1000)
        lights(1, 0, 0)
        sleep(3000)
    sleep(20)
