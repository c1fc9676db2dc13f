from microbit import *
import radio

radio.config(group=7)
radio.on()
while True:
    if button_a.was_pressed():
        radio.send("ping")
    message = radio.receive()
    if message == "ping":
        display.show(Image.HEART)
        radio.send("pong")
    elif message == "pong":
        display.show(Image.YES)
    sleep(20)
