/* Prints one digit from each of two agents, and ends the line if a third, a diagram, works. */
#include "counter.h"
#include "lamp.h"
#include "latch.h"

void board_put(char character);

void lamp_do_set_level(lamp_t *self, uint8_t level) {
    (void)self;
    board_put((char)('0' + level));
}

int main(void) {
    lamp_t lamp;
    lamp_init(&lamp);
    lamp_start(&lamp);
    lamp_tick(&lamp);

    counter_t counter;
    counter_init(&counter);
    counter_start(&counter);
    counter_tick(&counter);
    board_put((char)('0' + counter.var.count));

    latch_t latch;
    latch_init(&latch);
    latch_start(&latch);
    latch_send_push(&latch);
    board_put(latch_in(&latch, LATCH_STATE_MAIN_SHUT) ? '\n' : '?');
    return 0;
}
