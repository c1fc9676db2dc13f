input.onButtonPressed(Button.A, () => serial.writeLine("click"))
input.onButtonPressed(Button.B, () => {
    while (true) { }
})
