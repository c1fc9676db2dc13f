// Button handlers, a background loop, arrays, brightness and a melody.
// A adds a step to the staircase in the top row, B plays three notes, and A+B starts again.
const brightness = [28, 85, 142, 198, 255]
let steps: number[] = []

input.onButtonPressed(Button.A, function () {
    if (steps.length < brightness.length) steps.push(brightness[steps.length])
})
input.onButtonPressed(Button.B, function () {
    music.playMelody("C5 E G", 240)
})
input.onButtonPressed(Button.AB, function () {
    steps = []
})
control.inBackground(function () {
    while (true) {
        for (let x = 0; x < 5; x++) led.plotBrightness(x, 0, x < steps.length ? steps[x] : 0)
        led.plotBrightness(2, 4, 128)
        basic.pause(50)
    }
})
