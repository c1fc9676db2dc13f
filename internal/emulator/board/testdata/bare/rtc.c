// Blinks the top left LED from the RTC's interrupt, twice a second.
#include "bare.h"

void interrupt(void) {
    UNIT(RTC0, 0x140) = 0;
    UNIT(RTC0, 0x540) += 256;
    put(row_pins[0], UNIT(RTC0, 0x504) / 256 % 2);
    print("tick\n");
}

void start(void) {
    serial_start();
    put(column_pins[0], 0);
    UNIT(CLOCK, 0x008) = 1;
    while (!UNIT(CLOCK, 0x104)) {}
    UNIT(RTC0, 0x508) = 31; // 1,024 Hz
    UNIT(RTC0, 0x540) = 256;
    UNIT(RTC0, 0x304) = 1 << 16;
    UNIT(RTC0, 0x000) = 1;
    ENABLE_IRQ(RTC0);
    for (;;) __asm volatile("wfi");
}
