// Shows a heart through GPIO, giving each row, column or LED a turn of TURN microseconds.
#include "bare.h"

static const char heart[26] = " # # ########## ###   #   ";

static void light(int first_row, int rows, int first_column, int columns) {
    for (int r = first_row; r < first_row + rows; r++)
        for (int c = first_column; c < first_column + columns; c++)
            if (heart[LED(r, c)] == '#') put(column_pins[c], 0), put(row_pins[r], 1);
    pause(TURN);
    for (int r = 0; r < ROWS; r++) put(row_pins[r], 0);
    for (int c = 0; c < COLUMNS; c++) put(column_pins[c], 1);
}

void start(void) {
    for (;;) {
#if defined(BY_ROW)
        for (int r = 0; r < ROWS; r++) light(r, 1, 0, COLUMNS);
#elif defined(BACKWARDS)
        for (int r = ROWS - 1; r >= 0; r--) light(r, 1, 0, COLUMNS);
#elif defined(BY_COLUMN)
        for (int c = 0; c < COLUMNS; c++) light(0, ROWS, c, 1);
#else
        for (int r = 0; r < ROWS; r++)
            for (int c = 0; c < COLUMNS; c++) light(r, 1, c, 1);
#endif
    }
}
