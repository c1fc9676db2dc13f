// What the bare-metal test programs share. They are built with -DV1 or -DV2.
#include <stdint.h>

#define REG(address) (*(volatile uint32_t *)(address))
#define UNIT(id, offset) REG(0x40000000 + 0x1000 * (id) + (offset))
#define GPIO(pin, offset) REG(0x50000000 + 0x300 * ((pin) / 32) + (offset))
#define ENABLE_IRQ(id) (REG(0xE000E100) = 1u << (id))

enum { CLOCK = 0, UART = 2, GPIOTE = 6, TIMER0 = 8, RTC0 = 11, ECB = 14, WDT = 16, PWM0 = 28, PPI = 31 };

#ifdef V1
enum { ROWS = 3, COLUMNS = 9, BUTTON_A = 17, USB_TX = 24, USB_RX = 25, SOUND = 3 };
static const uint8_t row_pins[] = {13, 14, 15}, column_pins[] = {4, 5, 6, 7, 8, 9, 10, 11, 12};
// 5y + x, or 25 where there is no LED.
static const uint8_t led_at[ROWS][COLUMNS] = {
    {0, 2, 4, 19, 18, 17, 16, 15, 11}, {14, 10, 12, 1, 3, 23, 21, 25, 25}, {22, 24, 20, 5, 6, 7, 8, 9, 13}};
#define LED(row, column) led_at[row][column]
#else
enum { ROWS = 5, COLUMNS = 5, BUTTON_A = 14, USB_TX = 6, USB_RX = 40, SOUND = 0 };
static const uint8_t row_pins[] = {21, 22, 15, 24, 19}, column_pins[] = {28, 11, 31, 37, 30};
#define LED(row, column) (5 * (row) + (column))
#endif

void start(void);
void interrupt(void) __attribute__((weak));

__attribute__((section(".vectors"), used)) static void (*const vectors[48])(void) = {
    (void *)0x20004000, start, [16 ... 47] = interrupt};

static inline void put(unsigned pin, int high) {
    GPIO(pin, high ? 0x508 : 0x50C) = 1u << pin % 32;
    GPIO(pin, 0x518) = 1u << pin % 32;
}

// pause sleeps on TIMER0, with interrupts masked so that no handler is needed.
static inline void pause(uint32_t microseconds) {
    __asm volatile("cpsid i");
    ENABLE_IRQ(TIMER0);
    UNIT(TIMER0, 0x508) = 3;
    UNIT(TIMER0, 0x540) = microseconds;
    UNIT(TIMER0, 0x200) = 0x101;
    UNIT(TIMER0, 0x304) = 1 << 16;
    UNIT(TIMER0, 0x000) = 1;
    while (!UNIT(TIMER0, 0x140)) __asm volatile("wfi");
    UNIT(TIMER0, 0x140) = 0;
    REG(0xE000E280) = 1 << TIMER0;
}

static inline void serial_start(void) {
    UNIT(UART, 0x50C) = USB_TX;
    UNIT(UART, 0x514) = USB_RX;
    UNIT(UART, 0x524) = 0x01D7E000;
    UNIT(UART, 0x500) = 4;
    UNIT(UART, 0x008) = 1;
    UNIT(UART, 0x000) = 1;
}

static inline void send(char c) {
    UNIT(UART, 0x51C) = c;
    while (!UNIT(UART, 0x11C)) {}
    UNIT(UART, 0x11C) = 0;
}

static inline void print(const char *text) {
    while (*text) send(*text++);
}
