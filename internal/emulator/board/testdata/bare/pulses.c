// Sends bytes of pulses to an edge pin, with BIT idle cycles in each bit and a pause after each byte.
#include "bare.h"

enum { PIN = 23 };

#define IDLE(cycles) __asm volatile(".rept %c0\nnop\n.endr" ::"i"(cycles))

void start(void) {
    put(PIN, 0);
    for (int byte = 0; byte < 12; byte++) {
        for (int bit = 0; bit < 8; bit++) {
            GPIO(PIN, 0x508) = 1 << PIN;
            IDLE(BIT);
            GPIO(PIN, 0x50C) = 1 << PIN;
        }
        IDLE(20);
    }
    for (;;) __asm volatile("wfi");
}
