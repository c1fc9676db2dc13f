# Radio faces: for two boards, where A and B send faces.
from microbit import *
import radio

# Boards hear each other only if they are in the same group.
radio.config(group=7)
radio.on()

display.show(Image.ASLEEP)
while True:
    if button_a.was_pressed():
        radio.send("happy")
    if button_b.was_pressed():
        radio.send("sad")
    # This is None if nothing has arrived.
    message = radio.receive()
    if message == "happy":
        display.show(Image.HAPPY)
    elif message == "sad":
        display.show(Image.SAD)
    sleep(20)
