/* QEMU's RISC-V `virt` machine. picolibc supplies the start-up code and semihosting. */
#include "board.h"

#define TIME ((volatile uint32_t *)0x0200BFF8U)
#define TIME_COMPARE ((volatile uint32_t *)0x02004000U)
#define CSR(instruction) ".option push\n.option arch, +zicsr\n" instruction "\n.option pop"

enum { INTERRUPTS_ON = 0x08, TIMER_INTERRUPT_ON = 0x80 };

int putchar(int character);

static void (*volatile timer_handler)(void);
static volatile uint16_t timer_period;

void board_put(char character) {
    putchar(character);
}

/* The low word of the time lasts seven minutes, which is longer than any program here. */
static void arm_timer(void) {
    TIME_COMPARE[0] = TIME[0] + timer_period;
    TIME_COMPARE[1] = 0U;
}

__attribute__((interrupt("machine"), aligned(4))) static void on_timer(void) {
    arm_timer();
    timer_handler();
}

void board_start_timer(uint16_t period, void (*handler)(void)) {
    __asm__ volatile(CSR("csrc mie, %0") : : "r"(TIMER_INTERRUPT_ON) : "memory");
    if (period != 0U) {
        timer_handler = handler;
        timer_period = period;
        arm_timer();
        __asm__ volatile(CSR("csrw mtvec, %0\ncsrs mie, %1\ncsrs mstatus, %2")
                         :
                         : "r"(on_timer), "r"(TIMER_INTERRUPT_ON), "r"(INTERRUPTS_ON)
                         : "memory");
    }
}
