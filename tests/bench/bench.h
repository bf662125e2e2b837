/* Between a workload's driver and an implementation, which is compiled on its own. */
#ifndef AIC_BENCH_H
#define AIC_BENCH_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* An implementation has one static instance, and defines what its driver calls. */
void bench_init(void);
void bench_dispatch(uint8_t event);
int bench_tick(void);   /* 0 for failure, 1 for success, 2 for running */
int bench_decide(void); /* a step or a whole plan's cost, or one of these: */
enum { BENCH_HOLDS = -1, BENCH_NO_PLAN = -2 };

/* A driver defines the callbacks that its workloads use. */
void fx(uint8_t id);
bool cond(uint8_t id);
int act(uint8_t id);
bool fact(uint8_t id);
uint8_t level(uint8_t id);
extern uint8_t chosen;
extern uint32_t bench_now;

/* And these: what is not measured, then the events, ticks or decisions that are. */
uint32_t bench_prepare(void); /* answers how many of them there will be */
uint32_t bench_run(void);     /* answers a checksum of what the implementation did */

#ifdef __cplusplus
}
#endif

#endif
