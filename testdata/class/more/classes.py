from microbit import *
import random

GAME_LENGTH = 12 * 1000
GLAD = Image("99099:99099:00000:90009:09990")
GLUM = Image("09090:00000:09990:90009:00000")


class Game:
    def __init__(self):
        self.player_x = self.player_y = 2
        self.score = 0
        self.respawn()
        self.start_time = running_time()

    def respawn(self):
        self.bug_x, self.bug_y = self.player_x, self.player_y
        while self.caught():
            self.bug_x = random.randint(0, 4)
            self.bug_y = random.randint(0, 4)

    def caught(self):
        return self.bug_x == self.player_x and self.bug_y == self.player_y

    def step(self):
        a, b = button_a.was_pressed(), button_b.was_pressed()
        display.set_pixel(self.player_x, self.player_y, 0)
        self.player_x = (self.player_x - a + b) % 5
        self.player_y = (self.player_y + (a and b)) % 5
        if self.caught():
            self.score += 1
            self.respawn()
        display.set_pixel(self.player_x, self.player_y, 1)
        display.set_pixel(self.bug_x, self.bug_y, 6)


game = Game()
while running_time() - game.start_time < GAME_LENGTH:
    game.step()
    sleep(40)
display.show(GLAD if game.score >= 5 else GLUM)
sleep(1500)
display.scroll("You got %d bugs" % game.score, 80)
