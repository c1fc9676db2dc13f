basic.forever(function () {
    basic.showIcon(IconNames.SmallSquare, 0)
    const go = input.runningTime() + randint(1500, 4000)
    let left = false, right = false, ready = false
    while (!left && !right) {
        if (!ready && input.runningTime() >= go) {
            ready = true
            basic.showIcon(IconNames.Square, 0)
        }
        left = input.pinIsPressed(TouchPin.P1)
        right = input.pinIsPressed(TouchPin.P2)
        basic.pause(5)
    }
    basic.showArrow(left == ready ? ArrowNames.West : ArrowNames.East, 2000)
})
