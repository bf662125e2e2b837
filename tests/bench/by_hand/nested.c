/* The cleaning robot as a hierarchy of switches: an event climbs from the leaf until a state takes
 * it. State n calls fx(2n + 1) on entry and fx(2n + 2) on exit. HISTORY adds the history. */
#include "bench.h"

enum {
    OFF,
    ON,
    IDLE,
    DOZING,
    LISTENING,
    WORKING,
    TRAVEL,
    CRUISE,
    AVOID,
    CLEAN,
    SWEEP,
    MOP,
    CHARGING,
    BULK,
    TRICKLE,
    FAULT,
    NONE
};
enum { POWER, START, STOP, TICK, BUMP, ARRIVED, DONE, BATTERY, ERROR, RESET };

static const uint8_t parent[] = {NONE,   NONE,    ON,    IDLE,  IDLE, ON,       WORKING,  TRAVEL,
                                 TRAVEL, WORKING, CLEAN, CLEAN, ON,   CHARGING, CHARGING, NONE};

static uint8_t leaf;
#ifdef HISTORY
static uint8_t last_work = TRAVEL;
#endif

/* A state's initial child is the next state. */
static void enter(uint8_t target) {
    leaf = target;
    fx((uint8_t)(2 * leaf + 1));
    while (leaf != FAULT && parent[leaf + 1] == leaf) {
#ifdef HISTORY
        leaf = leaf == WORKING ? last_work : leaf + 1;
        last_work = parent[leaf] == WORKING ? leaf : last_work;
#else
        leaf++;
#endif
        fx((uint8_t)(2 * leaf + 1));
    }
}

static bool go(uint8_t source, uint8_t target, uint8_t effect) {
    for (uint8_t state = leaf; state != parent[source]; state = parent[state]) {
        fx((uint8_t)(2 * state + 2));
    }
    if (effect) {
        fx(effect);
    }
#ifdef HISTORY
    last_work = parent[target] == WORKING ? target : last_work;
#endif
    enter(target);
    return true;
}

static bool stay(uint8_t effect) {
    fx(effect);
    return true;
}

// NOLINTNEXTLINE(readability-function-cognitive-complexity): a line for each transition
static bool takes(uint8_t state, uint8_t event) {
    switch (state) {
    case OFF:
        return event == POWER && go(OFF, ON, 101);
    case ON:
        return (event == POWER && go(ON, OFF, 102)) ||
               (event == ERROR && (cond(1) ? go(ON, FAULT, 103) : stay(104))) ||
               (event == TICK && stay(105));
    case IDLE:
        return (event == START && cond(2) && go(IDLE, WORKING, 106)) ||
               (event == BATTERY && go(IDLE, CHARGING, 0));
    case DOZING:
        return event == BUMP && go(DOZING, LISTENING, 0);
    case LISTENING:
        return event == TICK && cond(3) && go(LISTENING, DOZING, 107);
    case WORKING:
        return (event == STOP && go(WORKING, IDLE, 108)) ||
               (event == BATTERY && cond(4) && go(WORKING, CHARGING, 109)) ||
               (event == BUMP && stay(110));
    case TRAVEL:
        return event == ARRIVED && go(TRAVEL, CLEAN, 111);
    case CRUISE:
        return (event == BUMP && go(CRUISE, AVOID, 112)) || (event == TICK && stay(113));
    case AVOID:
        return (event == DONE && go(AVOID, CRUISE, 0)) ||
               (event == TICK && cond(5) && go(AVOID, CRUISE, 114));
    case CLEAN:
        return event == DONE && go(CLEAN, TRAVEL, 115);
    case SWEEP:
        return (event == DONE && cond(6) && go(SWEEP, MOP, 0)) || (event == TICK && stay(116));
    case MOP:
        return event == RESET && go(MOP, SWEEP, 117);
    case CHARGING:
        return (event == START && cond(2) && go(CHARGING, WORKING, 106)) ||
               (event == DONE && go(CHARGING, IDLE, 118));
    case BULK:
        return event == BATTERY && go(BULK, TRICKLE, 119);
    case TRICKLE:
        return event == TICK && cond(7) && go(TRICKLE, BULK, 0);
    default:
        return (event == RESET && (cond(1) ? go(FAULT, ON, 120) : go(FAULT, OFF, 121))) ||
               (event == TICK && stay(122));
    }
}

void bench_init(void) {
    enter(OFF);
}

void bench_dispatch(uint8_t event) {
    uint8_t state = leaf;
    while (state != NONE && !takes(state, event)) {
        state = parent[state];
    }
}
