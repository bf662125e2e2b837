/* Runs a driver on an emulated Cortex-M, and prints its rounds, its checksum and the SysTick ticks
 * that it took, in hexadecimal. The emulator loads the image straight into zeroed RAM. */
#include "bench.h"

enum { WRITE_TEXT = 0x04, EXIT = 0x18, APPLICATION_EXIT = 0x20026, MOST_TICKS = 0xFFFFFF };
enum { CONTROL, RELOAD, CURRENT };

typedef void handler(void);
extern handler *const constructors[], *const constructors_end[];
handler stack_top, reset;

/* Firmware never exits, so C++ need not remember its destructors. */
int ignore_destructor(void) __asm__("__aeabi_atexit");
int ignore_destructor(void) {
    return 0;
}

static void semihost(uint32_t call, uintptr_t argument) {
    __asm__ volatile("mov r0, %0\n mov r1, %1\n bkpt 0xab"
                     :
                     : "r"(call), "r"(argument)
                     : "r0", "r1", "memory");
}

static void print(uint32_t number) {
    static char text[] = "........ ";
    for (int i = 0; i < 8; i++) {
        text[i] = "0123456789abcdef"[(number >> (28 - 4 * i)) & 15U];
    }
    semihost(WRITE_TEXT, (uintptr_t)text);
}

static void quit(void) {
    semihost(EXIT, APPLICATION_EXIT);
}

void reset(void) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): the timer's registers
    volatile uint32_t *systick = (volatile uint32_t *)0xE000E010;
    for (handler *const *next = constructors; next != constructors_end; next++) {
        (*next)();
    }
    print(bench_prepare());
    systick[RELOAD] = MOST_TICKS;
    systick[CURRENT] = 0;
    systick[CONTROL] = 5;
    uint32_t checksum = bench_run();
    uint32_t ticks = MOST_TICKS - systick[CURRENT];
    print(checksum);
    print(ticks);
    quit();
}

__attribute__((section(".vectors"), used)) static handler *const vectors[] = {stack_top, reset,
                                                                              quit, quit};
