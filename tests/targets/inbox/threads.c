/* Three threads post while a fourth ticks, and asks how long it may sleep. */
#define _POSIX_C_SOURCE 200809L

#include "ledger.h"
#include "story.h"

#include <pthread.h>
#include <sched.h>

enum { MESSAGES_EACH = 5000 };

static void *post_all(void *argument) {
    uint8_t sender = *(const uint8_t *)argument;
    while (accepted[sender] < MESSAGES_EACH) {
        uint32_t refused_before = refused[sender];
        post_next(sender);
        if (refused[sender] != refused_before) {
            sched_yield();
        }
    }
    return NULL;
}

int main(void) {
    static uint8_t senders[SENDERS] = {0, 1, 2};
    pthread_t threads[SENDERS];
    relay_init(&relay);
    relay_start(&relay);
    for (int i = 0; i < SENDERS; i++) {
        if (pthread_create(&threads[i], NULL, post_all, &senders[i]) != 0) {
            return 1;
        }
    }
    while (delivered[0] + delivered[1] + delivered[2] < SENDERS * MESSAGES_EACH) {
        if (mistakes != 0U) {
            SAY("a message was lost, doubled, torn or reordered");
            return 1;
        }
        if (relay_idle_ms(&relay) == 0U) {
            relay_tick(&relay);
        } else {
            sched_yield();
        }
    }
    for (int i = 0; i < SENDERS; i++) {
        pthread_join(threads[i], NULL);
    }
    return ledger_balances() ? 0 : 1;
}
