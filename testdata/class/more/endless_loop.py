# Catch the Bug
from microbit import *
import music
import random

GAME_LENGTH = 15000
score = 0
player_x = 2
player_y = 2
bug_x = 2
bug_y = 2

def new_bug():
    global bug_x, bug_y
    while True:
        bug_x = random.randrange(5)
        bug_y = random.randrange(5)
        if bug_x > 4:
            break

def draw():
    display.clear()
    display.set_pixel(player_x, player_y, 3)
    display.set_pixel(bug_x, bug_y, 9)

new_bug()
start_time = running_time()
while True:
    if running_time() - start_time > GAME_LENGTH:
        break
    if button_a.is_pressed() and button_b.is_pressed():
        player_y += 1
    elif button_a.is_pressed():
        player_x -= 1
    elif button_b.is_pressed():
        player_x += 1

    if player_x < 0:
        player_x = 4
    if player_x > 4:
        player_x = 0
    if player_y > 4:
        player_y = 0

    if player_x == bug_x and player_y == bug_y:
        score = score + 1
        music.pitch(880, 100)
        new_bug()
    draw()
    sleep(150)

display.clear()
display.scroll("SCORE:")
display.scroll(score)
if score >= 5:
    display.show(Image.HAPPY)
else:
    display.show(Image.SAD)
