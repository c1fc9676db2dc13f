# Package snake is written with structs, methods and slices.
# Translated from Go by bitcade.
from microbit import *
import random

RIGHT = 1


# A number that was never saved, or was damaged, counts as 0.
def load_number(name):
    try:
        with open(name + ".txt") as file:
            return int(file.read())
    except (OSError, ValueError):
        return 0


# Flash memory wears out, so an unchanged number is not written again.
def save_number(name, number):
    if number != load_number(name):
        with open(name + ".txt", "w") as file:
            file.write(str(number))


# items[start:stop], except that going past either end is a mistake, as in Go.
def sliced(items, start, stop=None):
    if stop is None:
        stop = len(items)
    if not 0 <= start <= stop <= len(items):
        raise IndexError("slice out of range")
    return items[start:stop]


class Point:
    def __init__(self, x=0, y=0):
        self.x = x
        self.y = y

    def __eq__(self, other):
        return self.x == other.x and self.y == other.y

    def add(self, q):
        return Point((self.x + q.x + 5) % 5, (self.y + q.y + 5) % 5)


class Game:
    def __init__(self, body=None, heading=0, food=None, score=0):
        self.body = body or []  # head first
        self.heading = heading
        self.food = food or Point()
        self.score = score

    def place_food(self):
        free = []
        for y in range(5):
            for x in range(5):
                p = Point(x, y)
                if p not in self.body:
                    free.append(p)
        if len(free) > 0:
            self.food = free[random.randint(0, len(free) - 1)]

    # step moves the snake, and reports whether it is still alive.
    def step(self):
        if button_a.was_pressed():
            self.heading = direction_turn(self.heading, -1)
        elif button_b.was_pressed():
            self.heading = direction_turn(self.heading, 1)
        head = self.body[0].add(steps[self.heading])
        if hits(sliced(self.body, 0, len(self.body) - 1), head):
            return False
        self.body.insert(0, head)
        if head == self.food:
            self.score += 1
            self.place_food()
        else:
            self.body.pop()
        return True

    def draw(self):
        display.clear()
        for i, p in enumerate(self.body):
            display.set_pixel(p.x, p.y, max(7 - i, 3))
        display.set_pixel(self.food.x, self.food.y, 9)


steps = [Point(0, -1), Point(1, 0), Point(0, 1), Point(-1, 0)]


def direction_turn(d, by):
    return (d + by + 4) % 4


def new_game():
    g = Game(body=[Point(2, 2), Point(1, 2)], heading=RIGHT)
    g.place_food()
    return g


def hits(cells, p):
    for c in cells:
        if c == p:
            return True
    return False


def play():
    while True:
        g = new_game()
        alive = True
        while alive:
            g.draw()
            sleep(400)
            alive = g.step()
        if g.score > load_number("best"):
            save_number("best", g.score)
        display.scroll(str(g.score))


play()
