# A bit of everything that keeps MicroPython's processor busy.
from microbit import *
import math, music, random


class Ball:
    def __init__(self, x):
        self.x, self.speed = x, 0.3

    def move(self):
        self.x = (self.x + self.speed * math.sin(self.x)) % 5


balls = [Ball(i + 0.5) for i in range(4)]
counts = {}
music.play(music.BA_DING, wait=False)
for turn in range(100000):
    picture = Image(5, 5)
    for y, ball in enumerate(balls):
        ball.move()
        picture.set_pixel(int(ball.x), y, 1 + turn % 9)
    display.show(picture)
    word = "".join(sorted(str(random.randint(0, 99))))[0]
    counts[word] = counts.get(word, 0) + button_a.is_pressed() + 1
    if turn % 50 == 0:
        print(running_time(), accelerometer.get_z(), 3**turn % 1000 if turn < 300 else 0, counts)
