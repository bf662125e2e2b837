/* Prints one digit from each of two agents. */
#include "counter.h"
#include "lamp.h"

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
    board_put('\n');
    return 0;
}
