/* A timer's interrupt and the main loop both post, while the main loop also ticks. The timer's
 * period keeps changing, so that the interrupt lands on every instruction sooner or later. */
#include "board.h"
#include "ledger.h"
#include "story.h"

enum { MAIN_LOOP, INTERRUPT };

static volatile uint8_t interrupts;

static void on_timer(void) {
    post_next(INTERRUPT);
    interrupts++;
}

int main(void) {
    relay_init(&relay);
    relay_start(&relay);
    for (uint16_t period = 900U; period < 1400U; period++) {
        interrupts = 0U;
        board_start_timer(period, on_timer);
        for (unsigned round = 0U; interrupts < 40U; round++) {
            for (unsigned burst = round % 7U; burst > 0U; burst--) {
                post_next(MAIN_LOOP);
            }
            relay_tick(&relay);
        }
        board_start_timer(0U, on_timer);
    }
    bool balances = ledger_balances();
    SAY("interrupt: %lu accepted, %lu refused; main loop: %lu accepted; %lu mistakes",
        (unsigned long)accepted[INTERRUPT], (unsigned long)refused[INTERRUPT],
        (unsigned long)accepted[MAIN_LOOP], (unsigned long)mistakes);
    return balances && accepted[INTERRUPT] > 5000U && refused[INTERRUPT] > 0U ? 0 : 1;
}
