# Tune: A plays some notes, and B a ready-made melody.
from microbit import *
import music

# "E4:2" is the note E in the fourth octave, for two beats.
notes = ["C4:2", "E4:2", "G4:2", "A4:6"]

display.show(Image.MUSIC_QUAVER)
while True:
    if button_a.was_pressed():
        music.play(notes)
    if button_b.was_pressed():
        music.play(music.POWER_UP)
    sleep(20)
