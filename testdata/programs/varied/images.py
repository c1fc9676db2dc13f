# Making, mixing and showing pictures.
from microbit import *

pictures = [Image.HEART, Image.DUCK, Image.GHOST, Image("90009:07070:00500:03030:10001")]
light = 0
for turn in range(4000):
    picture = pictures[turn % 4].shift_left(turn % 3) + Image.ALL_CLOCKS[turn % 12] * 0.5
    if turn % 2:
        picture = picture.invert()
    for x in range(5):
        picture.set_pixel(x, turn % 5, (x + turn) % 10)
    display.show(picture)
    for y in range(5):
        light += display.get_pixel(turn % 5, y)
print("done", light)
