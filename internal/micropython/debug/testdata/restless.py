# Keeps changing containers, the heap and the display. Whatever is read of it must
# be a state that some line has seen.
from microbit import *
import gc, random

def numbers(n):
    for i in range(n):
        yield i

def fill(n):
    table, row, bag = {}, [], set()
    for i in numbers(n):
        table[i] = i
        row.insert(0, i)
        bag.add(i)
    row.reverse()
    del row[0]
    return [i for i in row if i % 2]

turn = 0
while True:
    turn += 1
    odd = fill(14)
    try:
        display.set_pixel(random.randint(0, 5), 0, turn % 10)
    except ValueError:
        print(turn, running_time(), button_a.was_pressed())
    if turn % 3 == 0:
        gc.collect()
        sleep(1)
