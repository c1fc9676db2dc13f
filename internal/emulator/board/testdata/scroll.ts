// Reads a line of a delay and some texts, with tabs between, and scrolls each.
serial.setRxBufferSize(200)
while (true) {
    const parts = serial.readUntil("\r").split("\t")
    const delay = parseInt(parts.shift())
    basic.showIcon(IconNames.Heart, 100)
    for (const text of parts) basic.showString(text, delay)
    basic.showIcon(IconNames.Yes, 700)
    serial.writeLine("done")
}
