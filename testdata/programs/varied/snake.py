# A game as a pupil writes one. It steers itself, and has no sleep.
from microbit import *
import random

random.seed(1)
snake = [[2, 2]]
food = [0, 0]
score = 0

for turn in range(3500):
    x = snake[0][0]
    y = snake[0][1]
    if button_a.was_pressed():
        snake.reverse()
    if x < food[0]:
        x = x + 1
    elif x > food[0]:
        x = x - 1
    elif y < food[1]:
        y = y + 1
    else:
        y = (y - 1) % 5

    if [x, y] in snake:
        snake = [[x, y]]
    else:
        snake.insert(0, [x, y])
        if [x, y] == food:
            score = score + 1
            food = [random.randint(0, 4), random.randint(0, 4)]
        else:
            snake.pop()

    # On a V1, display.clear() would sleep until the next tick.
    for row in range(5):
        for column in range(5):
            display.set_pixel(column, row, 0)
    for part in snake:
        display.set_pixel(part[0], part[1], 5)
    display.set_pixel(food[0], food[1], 9)
print("done", score)
