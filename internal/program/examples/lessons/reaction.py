# Reaction: two players race to touch rings 1 and 2 when the square grows.
from microbit import *
import random

while True:
    display.show(Image.SQUARE_SMALL)
    go = running_time() + random.randint(1500, 4000)
    left = right = ready = False
    while not left and not right:
        if not ready and running_time() >= go:
            ready = True
            display.show(Image.SQUARE)
        # Each player holds GND with the other hand.
        left, right = pin1.is_touched(), pin2.is_touched()
        sleep(5)
    # Whoever touches too soon loses. The arrow points to the winner.
    if left == ready:
        display.show(Image.ARROW_W)
    else:
        display.show(Image.ARROW_E)
    sleep(2000)
