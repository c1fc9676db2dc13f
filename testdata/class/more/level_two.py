from microbit import *
import random

level = 0

while True:
    level += 1
    player_x = 2
    player_y = 2
    bug_x = random.randint(0, 4)
    bug_y = random.randint(0, 4)
    while bug_x == player_x and bug_y == player_y:
        bug_x = random.randint(0, 4)
        bug_y = random.randint(0, 4)
    score = 0
    GAME_LENGTH = 10000
    start_time = running_time()
    jumped = start_time

    while running_time() - start_time < GAME_LENGTH:
        a = button_a.was_pressed()
        b = button_b.was_pressed()
        if a and b:
            player_y = (player_y + 1) % 5
        elif a:
            player_x = (player_x - 1) % 5
        elif b:
            player_x = (player_x + 1) % 5

        if level > 1 and running_time() - jumped > 1000:
            jumped = running_time()
            bug_x, bug_y = player_x, player_y
            while bug_x == player_x and bug_y == player_y:
                bug_x = random.randint(0, 4)
                bug_y = random.randint(0, 4)

        if player_x == bug_x and player_y == bug_y:
            score += 1
            display.show(Image.YES)
            sleep(150)
            while bug_x == player_x and bug_y == player_y:
                bug_x = random.randint(0, 4)
                bug_y = random.randint(0, 4)

        display.clear()
        display.set_pixel(bug_x, bug_y, 9)
        display.set_pixel(player_x, player_y, 4)
        sleep(100)

    display.clear()
    display.scroll("SCORE: " + str(score))
    if score >= 5:
        display.show(Image.HAPPY)
    else:
        display.show(Image.SAD)
    sleep(1500)
