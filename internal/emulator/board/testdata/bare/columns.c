// Shows a slope of brightness on a V2, with a PWM on the columns as in Zephyr's display driver.
// The PWM has four channels, so each row takes two turns.
#include "bare.h"

enum { TURN = 2000, NOWHERE = -1 };

static void light(int row, int first_column, int columns) {
    volatile uint16_t duty[4];
    for (int n = 0; n < 4; n++) {
        UNIT(PWM0, 0x560 + 4 * n) = n < columns ? column_pins[first_column + n] : NOWHERE;
        duty[n] = (first_column + n + row) % 5 * TURN * 2 / 9; // low for this long
    }
    UNIT(PWM0, 0x520) = (uintptr_t)duty;
    put(row_pins[row], 1);
    UNIT(PWM0, 0x500) = 1;
    UNIT(PWM0, 0x008) = 1;
    pause(TURN);
    put(row_pins[row], 0);
    UNIT(PWM0, 0x500) = 0;
}

void start(void) {
    for (int c = 0; c < COLUMNS; c++) put(column_pins[c], 1);
    UNIT(PWM0, 0x508) = TURN;
    UNIT(PWM0, 0x50C) = 4; // 1 MHz
    UNIT(PWM0, 0x510) = 2; // a value for each channel
    UNIT(PWM0, 0x524) = 4;
    UNIT(PWM0, 0x200) = 1; // stop after one period
    for (;;)
        for (int r = 0; r < ROWS; r++) light(r, 0, 4), light(r, 4, 1);
}
