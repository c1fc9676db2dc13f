// Polls the serial port, and does what each letter says. Other characters are echoed.
#include "bare.h"

static void tone(void) {
#ifdef V1
    for (int i = 0; i < 200; i++) put(SOUND, i % 2), pause(1000);
#else
    volatile uint16_t duty = 1000;
    UNIT(PWM0, 0x560) = SOUND;
    UNIT(PWM0, 0x500) = 1;
    UNIT(PWM0, 0x508) = 2000;
    UNIT(PWM0, 0x50C) = 4;
    UNIT(PWM0, 0x520) = (uint32_t)&duty;
    UNIT(PWM0, 0x524) = 1;
    UNIT(PWM0, 0x008) = 1;
    pause(200000);
    UNIT(PWM0, 0x004) = 1;
#endif
}

static void obey(char c) {
    switch (c) {
    case 'T':
        tone();
        break;
    case 'E': // encrypt a block
        UNIT(ECB, 0x000) = 1;
        while (!UNIT(ECB, 0x100)) {}
        UNIT(ECB, 0x100) = 0;
        print("encrypted\n");
        break;
    case 'W': // let the watchdog bite after 100 ms
        UNIT(WDT, 0x504) = 3277;
        UNIT(WDT, 0x000) = 1;
        break;
    case 'O': // switch off until button A is pressed
        GPIO(BUTTON_A, 0x700 + 4 * BUTTON_A) = 3 << 16;
        UNIT(CLOCK, 0x500) = 1;
        for (;;) {}
    case 'F':
        REG(0x60000010) = 1;
        break;
    default:
        send(c);
    }
}

void start(void) {
    serial_start();
    uint32_t reason = UNIT(CLOCK, 0x400);
    UNIT(CLOCK, 0x400) = reason;
    print(reason == 2 ? "watchdog\n" : reason == 1 << 16 ? "woken\n" : "ready\n");
    for (;;) {
        while (!UNIT(UART, 0x108)) pause(500);
        UNIT(UART, 0x108) = 0;
        obey(UNIT(UART, 0x518));
    }
}
