from microbit import *
import music

while True:
    if pin1.is_touched():
        music.pitch(262, 300)
    elif pin2.is_touched():
        music.pitch(392, 300)
    sleep(20)
