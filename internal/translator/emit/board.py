def join_group(group):
    if not 0 <= group <= 255:
        raise ValueError("groups go from 0 to 255")
    radio.on()
    radio.config(group=group)


# Gives "" if nothing has come. It passes over whatever is not plain text.
def receive_message():
    while True:
        packet = radio.receive_bytes()
        if packet is None:
            return ""
        text = packet[3:]
        if packet[:3] == b"\x01\x00\x01" and text and min(text) >= 32 and max(text) < 127:
            return str(text, "utf8")


def send_message(text):
    if len(text) > 29 or text and not " " <= min(text) <= max(text) <= "~":
        raise ValueError("a message has up to 29 characters of ASCII")
    radio.send(text)


# A servo takes a pulse every 20 ms, from 0.5 ms long for 0 degrees to 2.5 ms for 180.
def set_angle(pin, degrees):
    if not 0 <= degrees <= 180:
        raise ValueError("a servo's angles go from 0 to 180")
    pin.set_analog_period(20)
    pin.write_analog(((degrees + 45) * 1023 + 900) // 1800)


# A colour has two hex digits each of red, green and blue.
def show_pixels(pin, colours):
    if not len(colours):
        raise ValueError("a strip has at least one pixel")
    strip = neopixel.NeoPixel(pin, len(colours))
    for index, colour in enumerate(colours):
        if colour >> 24:
            raise ValueError("colours go from 0 to 0xffffff")
        strip[index] = (colour >> 16, colour >> 8 & 0xFF, colour & 0xFF)
    strip.show()
