# Catch the Bug: steer the dim cursor onto the bright bug as
# often as you can in 20 seconds.
# Translated from Go by bitcade.
from microbit import *
import music
import random

GAME_LENGTH = 20000  # ms
JUMP_TIME = 1000  # ms between the bug's jumps in the hard round
CHORD_TIME = 80  # ms in which a second finger makes A+B


# play runs one round after another.
def play():
    high_score = 0
    hard = False
    while True:
        score = play_round(hard)
        high_score = max(high_score, score)
        show_result(score, high_score)
        hard = wants_hard_round()


def play_round(hard):
    display.clear()
    player_x, player_y = 2, 2
    bug_x, bug_y = place_bug(player_x, player_y, player_x, player_y)
    score = 0
    start_time = running_time()
    last_jump = start_time
    while running_time() - start_time < GAME_LENGTH:
        display.set_pixel(bug_x, bug_y, 9)
        display.set_pixel(player_x, player_y, 3)
        sleep(10)
        dx, dy = read_move()
        if dx != 0 or dy != 0:
            display.set_pixel(player_x, player_y, 0)
            # The remainder wraps round the edges.
            player_x = (player_x + dx + 5) % 5
            player_y = (player_y + dy + 5) % 5
        caught = player_x == bug_x and player_y == bug_y
        if caught:
            score += 1
            display.show(Image("99999:99999:99999:99999:99999"))
            music.pitch(880, 100)
        if caught or hard and running_time() - last_jump >= JUMP_TIME:
            last_jump = running_time()
            display.clear()
            bug_x, bug_y = place_bug(player_x, player_y, bug_x, bug_y)
    return score


# place_bug picks a cell that is neither the player's nor the bug's old one.
def place_bug(player_x, player_y, old_x, old_y):
    while True:
        x, y = random.randint(0, 4), random.randint(0, 4)
        if (x != player_x or y != player_y) and (x != old_x or y != old_y):
            return x, y


def read_move():
    left, right = button_a.was_pressed(), button_b.was_pressed()
    if left != right:
        sleep(CHORD_TIME)
        left = left or button_a.was_pressed()
        right = right or button_b.was_pressed()
    if left and right:
        return 0, 1
    elif left:
        return -1, 0
    elif right:
        return 1, 0
    elif accelerometer.was_gesture("shake"):
        return 0, -1
    return 0, 0


def show_result(score, high_score):
    face = Image.SAD
    if score >= 5:
        face = Image.HAPPY
    display.scroll("SCORE: " + str(score))
    read_move()  # forget late presses
    display.show(face)
    sleep(2000)
    display.scroll("BEST: " + str(high_score))
    display.show(face)


# wants_hard_round waits for A (play again) or B (the bug jumps).
def wants_hard_round():
    while True:
        sleep(10)
        dx, _ = read_move()
        if dx != 0:
            return dx > 0


play()
