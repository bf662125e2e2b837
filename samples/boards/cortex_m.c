/* Bare-metal Cortex-M: the vector table, start-up, SysTick, and output through semihosting. */
#include "board.h"

#define SYSTICK_CONTROL (*(volatile uint32_t *)0xE000E010U)
#define SYSTICK_RELOAD (*(volatile uint32_t *)0xE000E014U)
#define SYSTICK_COUNT (*(volatile uint32_t *)0xE000E018U)

enum { SYSTICK_RUN_AND_INTERRUPT = 7 };
enum { SEMIHOST_WRITE_CHARACTER = 0x03, SEMIHOST_EXIT = 0x20 };

/* From cortex_m.ld. */
extern uint32_t data_image[], data_begin[], data_end[], bss_begin[], bss_end[], stack_top[];

int main(void);
void board_reset(void);

static void (*volatile timer_handler)(void);

static void semihost(int operation, const void *argument) {
    register int r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = argument;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
}

static void quit(int status) {
    const uint32_t application_exit[] = {0x20026U, (uint32_t)status};
    semihost(SEMIHOST_EXIT, application_exit);
}

void board_put(char character) {
    semihost(SEMIHOST_WRITE_CHARACTER, &character);
}

void board_start_timer(uint16_t period, void (*handler)(void)) {
    SYSTICK_CONTROL = 0U;
    if (period != 0U) {
        timer_handler = handler;
        SYSTICK_RELOAD = period;
        SYSTICK_COUNT = 0U;
        SYSTICK_CONTROL = SYSTICK_RUN_AND_INTERRUPT;
    }
}

static void on_systick(void) {
    timer_handler();
}

static void on_fault(void) {
    quit(99);
}

void board_reset(void) {
    const uint32_t *from = data_image;
    for (uint32_t *word = data_begin; word != data_end; word++) {
        *word = *from++;
    }
    for (uint32_t *word = bss_begin; word != bss_end; word++) {
        *word = 0U;
    }
    quit(main());
}

__attribute__((section(".vectors"), used)) static const struct {
    uint32_t *stack;
    void (*handlers[15])(void);
} vectors = {stack_top, {board_reset, on_fault, on_fault, [14] = on_systick}};
