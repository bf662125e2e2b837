/* The guard's tree as nested ifs. All that it remembers is the action that was left running.
 * Actions are numbered in text order, so a sequence skips those before that one. EXIT_HOOK adds the
 * hook. */
#include "bench.h"

enum { FAILURE, SUCCESS, RUNNING };
enum { NONE = 255, HOOKED = 15 };

static uint8_t was_running, running;

static int work(uint8_t id) {
    int status = act(id);
    running = status == RUNNING ? id : running;
#ifdef EXIT_HOOK
    if (id == HOOKED && status != RUNNING) {
        fx(1);
    }
    was_running = id == HOOKED && was_running == HOOKED ? NONE : was_running;
#endif
    return status;
}

static bool resumes(uint8_t first, uint8_t last) {
    return was_running >= first && was_running <= last;
}

static int sequence(uint8_t first, uint8_t last) {
    int status = SUCCESS;
    for (uint8_t id = resumes(first, last) ? was_running : first; id <= last && status == SUCCESS;
         id++) {
        status = work(id);
    }
    return status;
}

static int recharge(void) {
    int status = resumes(2, 4) || (!resumes(1, 1) && cond(3)) ? SUCCESS : work(1);
    return status == SUCCESS ? sequence(2, 4) : status;
}

static int fight(void) {
    int status = cond(5) ? sequence(5, 6) : FAILURE;
    if (status == FAILURE && cond(6) && cond(7)) {
        status = sequence(7, 8);
    }
    if (status == FAILURE && !cond(7)) {
        status = work(9);
    }
    return status == FAILURE ? work(10) : status;
}

static int investigate(void) {
    int status = resumes(12, 14) ? SUCCESS : work(11);
    if (status == SUCCESS && !resumes(14, 14)) {
        status = resumes(13, 13) ? FAILURE : work(12);
        status = status == FAILURE ? work(13) : status;
    }
    return status == SUCCESS ? work(14) : status;
}

static int advance(void) {
    int status = !resumes(17, 18) && cond(10) ? work(16) : FAILURE;
    if (status == FAILURE && !resumes(18, 18) && (resumes(17, 17) || cond(11))) {
        status = work(17);
    }
    return status == FAILURE ? work(18) : status;
}

static int patrol(void) {
    int status = resumes(16, 20) ? SUCCESS : work(15);
    if (status == SUCCESS && !resumes(19, 20)) {
        status = advance();
    }
    if (status == SUCCESS && !resumes(20, 20)) {
        status = work(19);
    }
    return status == SUCCESS && (resumes(20, 20) || cond(12)) ? work(20) : status;
}

void bench_init(void) {
    running = NONE;
}

int bench_tick(void) {
    was_running = running;
    running = NONE;
    int status = cond(0) ? work(0) : FAILURE;
    if (status == FAILURE && cond(1) && !cond(2)) {
        status = recharge();
    }
    if (status == FAILURE && cond(4)) {
        status = fight();
    }
    if (status == FAILURE && cond(8)) {
        status = investigate();
    }
    if (status == FAILURE && cond(9)) {
        status = patrol();
    }
#ifdef EXIT_HOOK
    if (was_running == HOOKED) {
        fx(1);
    }
#endif
    return status == FAILURE ? work(21) : status;
}
