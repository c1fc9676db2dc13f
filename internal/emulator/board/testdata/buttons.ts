input.onButtonPressed(Button.A, () => basic.showIcon(IconNames.Yes, 0))
input.onButtonPressed(Button.B, () => basic.showIcon(IconNames.No, 0))
input.onButtonPressed(Button.AB, () => basic.showIcon(IconNames.Heart, 0))
