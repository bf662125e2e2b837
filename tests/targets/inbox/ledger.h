/* Each sender numbers the messages that the inbox accepts, and they must arrive in that order. */
#ifndef LEDGER_H
#define LEDGER_H

#include "relay.h"

enum { SENDERS = 3 };

static relay_t relay;
static volatile uint32_t accepted[SENDERS], refused[SENDERS];
static uint32_t delivered[SENDERS], mistakes;

static void post_next(uint8_t sender) {
    uint32_t number = accepted[sender];
    if (relay_post_message(&relay, sender, number, ~number)) {
        accepted[sender] = number + 1U;
    } else {
        refused[sender]++;
    }
}

void relay_do_deliver(relay_t *self, uint8_t sender, uint32_t number, uint32_t inverse) {
    (void)self;
    if (sender < SENDERS && number == delivered[sender] && inverse == ~number) {
        delivered[sender]++;
    } else {
        mistakes++;
    }
}

/* For when the senders have stopped. */
static bool ledger_balances(void) {
    relay_tick(&relay);
    for (int sender = 0; sender < SENDERS; sender++) {
        mistakes += accepted[sender] != delivered[sender] ? 1U : 0U;
    }
    return mistakes == 0U && relay_fault(&relay) == AIC_FAULT_NONE;
}

#endif
