/* Puts a generated agent behind bench.h. It is appended to the agent's C file, as the other
 * implementations are one file too. */
static subject_t agent;

void bench_init(void) {
    subject_init(&agent);
    subject_start(&agent);
}

#ifdef EVENTS
void bench_dispatch(uint8_t event) {
    subject_send(&agent, (subject_event_t)event);
}
#endif

#if !defined(WORLDS_DRIVER) && (!defined(EVENTS) || defined(TICKS))
int bench_tick(void) {
    return (int)subject_tick(&agent);
}
#elif defined(CRAFTING)
/* Plays a whole plan out on the agent's vars, and answers its cost. */
enum { MOST_TICKS = 500, NO_STEP = 255 };

__attribute__((section(".harness.costs"))) static const uint8_t costs[] = {COSTS};

__attribute__((section(".harness.load"), noinline)) static void load_world(void) {
    bool *vars = (bool *)&agent.var;
    for (uint8_t i = 0; i < sizeof agent.var; i++) {
        vars[i] = fact(i);
    }
}

int bench_decide(void) {
    int cost = 0;
    subject_init(&agent);
    load_world();
    subject_start(&agent);
    for (int i = 0; i < MOST_TICKS; i++) {
        chosen = NO_STEP;
        if (subject_tick(&agent) != AIC_RUNNING) {
            break;
        }
        cost += chosen == NO_STEP ? 0 : costs[chosen];
    }
    return agent.var.delivered ? cost : BENCH_NO_PLAN;
}
#elif defined(AFRESH)
int bench_decide(void) {
    subject_start(&agent);
    return subject_tick(&agent) == AIC_FAILURE ? BENCH_NO_PLAN : chosen;
}
#elif defined(WORLDS_DRIVER)
int bench_decide(void) {
    aic_status status = subject_tick(&agent);
#ifdef ONE_TICK
    return status == AIC_FAILURE ? BENCH_NO_PLAN : chosen;
#else
    return status == AIC_RUNNING ? chosen : status == AIC_SUCCESS ? BENCH_HOLDS : BENCH_NO_PLAN;
#endif
}
#endif
