/* An ordinary day at the crossing, and then the order of events that `aic verify` found. */
#include "crossing.h"
#include "story.h"

uint32_t crossing_now_ms(crossing_t *self) {
    (void)self;
    return story_now_ms();
}

void crossing_do_show(crossing_t *self, crossing_color_t cars, crossing_color_t walkers) {
    (void)self;
    SAY("  cars: %s, walkers: %s", WORD(cars, "red|amber|green"), WORD(walkers, "red|amber|green"));
}

static void pass_time(crossing_t *crossing, unsigned seconds) {
    for (unsigned i = 0; i < seconds; i++) {
        story_wait(1000);
        crossing_tick(crossing);
    }
}

int main(void) {
    crossing_t crossing;
    crossing_init(&crossing);
    crossing_start(&crossing);

    SAY("Someone presses the button.");
    crossing_send_button(&crossing);
    pass_time(&crossing, 20);

    SAY("Someone else does, and an ambulance comes while they cross.");
    crossing_send_button(&crossing);
    pass_time(&crossing, 6);
    crossing_send_ambulance(&crossing);
    pass_time(&crossing, 4);
    SAY("The ambulance has gone.");
    crossing_send_ambulance_gone(&crossing);
    return 0;
}
