from microbit import *
from random import randint

# --- Settings ---
GAME_LENGTH = 12000  # milliseconds
BUG_BRIGHTNESS = 9
PLAYER_BRIGHTNESS = 4


def place_bug(px, py):
    """Return a random cell that is not the player's."""
    free = [(x, y) for x in range(5) for y in range(5) if (x, y) != (px, py)]
    return free[randint(0, len(free) - 1)]


def render(px, py, bx, by):
    """Draw one frame."""
    frame = Image(5, 5)
    frame.set_pixel(bx, by, BUG_BRIGHTNESS)
    frame.set_pixel(px, py, PLAYER_BRIGHTNESS)
    display.show(frame)


def celebrate():
    for _ in range(2):
        display.show(Image("99999:" * 5))
        sleep(60)
        display.clear()
        sleep(60)


def play():
    player_x, player_y = 2, 2
    bug_x, bug_y = place_bug(player_x, player_y)
    score = 0
    button_a.get_presses()
    button_b.get_presses()
    start_time = running_time()

    while running_time() - start_time < GAME_LENGTH:
        left, right = button_a.get_presses(), button_b.get_presses()
        if left and right:
            player_y = (player_y + 1) % 5
        else:
            player_x = (player_x + right - left) % 5

        if (player_x, player_y) == (bug_x, bug_y):
            score += 1
            celebrate()
            bug_x, bug_y = place_bug(player_x, player_y)

        render(player_x, player_y, bug_x, bug_y)
        sleep(50)
    return score


def finish(score):
    display.scroll("Score: {}".format(score), delay=90)
    display.show(Image.HAPPY if score >= 5 else Image.SAD)


record = None
while True:
    if record is not None:
        display.scroll("Record %d" % record, delay=90)
    result = play()
    finish(result)
    sleep(2000)
    if record is None or result > record:
        record = result
