/* A car park's barrier, whose only source is the PlantUML diagram gate.puml. */
#include "gate.h"
#include "story.h"

static bool car_is_under_arm;

uint32_t gate_now_ms(gate_t *self) {
    (void)self;
    return story_now_ms();
}

bool gate_get_beam_broken(gate_t *self) {
    (void)self;
    return car_is_under_arm;
}

void gate_do_motor(gate_t *self, gate_drive_t drive) {
    (void)self;
    SAY("  motor %s", WORD(drive, "off|up|down"));
}

void gate_do_lamp(gate_t *self, bool on) {
    (void)self;
    SAY("  lamp %s", WORD(on, "off|on"));
}

void gate_do_buzz(gate_t *self) {
    (void)self;
    SAY("  buzz");
}

static void run_until(gate_t *gate, gate_state_t state) {
    while (!gate_in(gate, state)) {
        story_wait(100);
        gate_tick(gate);
    }
}

static void finish_moving(gate_t *gate) {
    story_wait(1500);
    gate_send_limit_switch(gate);
}

static void let_car_in(gate_t *gate, bool is_slow) {
    SAY("A driver shows a ticket.");
    gate_send_ticket(gate, true);
    finish_moving(gate);
    run_until(gate, GATE_STATE_MAIN_PASSAGE_LOWERING);
    if (is_slow) {
        SAY("Only now does the car roll under the arm.");
        car_is_under_arm = true;
        run_until(gate, GATE_STATE_MAIN_PASSAGE_RISING);
        car_is_under_arm = false;
        finish_moving(gate);
        run_until(gate, GATE_STATE_MAIN_PASSAGE_LOWERING);
    }
    finish_moving(gate);
    SAY("Cars inside: %u.", (unsigned)gate->var.cars);
}

int main(void) {
    gate_t gate;
    gate_init(&gate);
    gate_start(&gate);

    SAY("A driver shows yesterday's ticket.");
    gate_send_ticket(&gate, false);
    let_car_in(&gate, false);
    let_car_in(&gate, true);

    SAY("A third driver finds the car park full.");
    gate_send_ticket(&gate, true);
    SAY("A car leaves.");
    gate_send_car_left(&gate);
    let_car_in(&gate, false);
    return 0;
}
