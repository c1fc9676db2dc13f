from microbit import *
import random

playerX = 2
playerY = 2
bug_x = random.randint(0, 4)
bug_y = random.randint(0, 4)
while bug_x == playerX and bug_y == playerY:
    bug_x = random.randint(0, 4)
    bug_y = random.randint(0, 4)
score = 0
GAME_LENGTH = 12000
start_time = running_time()

while running_time() - start_time < GAME_LENGTH:
    a = button_a.was_pressed()
    b = button_b.was_pressed()
    if a and b:
        playerY = (playerY + 1) % 5
    elif a:
        playerX = (playerX - 1) % 5
    elif b:
        playerX = (playerX + 1) % 5

    if playerX == bug_x and playerY == bug_y:
        score += 1
        display.show(Image.YES)
        sleep(150)
        while bug_x == playerX and bug_y == playerY:
            bug_x = random.randint(0, 4)
            bug_y = random.randint(0, 4)

    display.clear()
    display.set_pixel(bug_x, bug_y, 9)
    display.set_pixel(playerX, playerY, 4)
    sleep(100)

display.clear()
display.scroll("SCORE: " + str(score))
if score >= 5:
    display.show(Image.HAPPY)
else:
    display.show(Image.SAD)
display.clear()
