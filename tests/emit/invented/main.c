/* Prints, for each expression of an invented agent, a hash of its values in many worlds. */
#include "aic_math.h"
#include "invented.h"
#include "story.h"

enum { WORLDS = 100, MOST_EXPRESSIONS = 64 };

static uint32_t hashes[MOST_EXPRESSIONS];
static unsigned count;
static uint32_t dice;

static void note(const invented_t *self, uint32_t value) {
    (void)self;
    hashes[count] = (hashes[count] ^ value) * UINT32_C(16777619);
    count++;
}

void invented_do_put_i(invented_t *self, int32_t v) {
    note(self, (uint32_t)v);
}
void invented_do_put_u(invented_t *self, uint32_t v) {
    note(self, v);
}
void invented_do_put_n(invented_t *self, int16_t v) {
    note(self, (uint32_t)v);
}
void invented_do_put_b(invented_t *self, bool v) {
    note(self, v);
}
void invented_do_put_s(invented_t *self, aic_score v) {
    note(self, v);
}
void invented_do_put_e(invented_t *self, invented_mode_t v) {
    note(self, (uint32_t)v);
}
void invented_do_put_f(invented_t *self, float v) {
    note(self, (uint32_t)aic_float_to_i32(v, INT32_MIN, INT32_MAX));
}

/* Of any size, and as often negative. */
static uint32_t any_bits(void) {
    dice = dice * UINT32_C(1664525) + UINT32_C(1013904223);
    uint32_t bits = (dice * UINT32_C(2654435761)) >> (dice >> 27);
    return (dice >> 26) & 1U ? ~bits : bits;
}

static void invent_world(invented_t *agent) {
    agent->var.a = (uint8_t)any_bits();
    agent->var.b = (int8_t)any_bits();
    agent->var.c = (uint16_t)any_bits();
    agent->var.d = (int16_t)any_bits();
    agent->var.e = any_bits();
    agent->var.f = (int32_t)any_bits();
    agent->var.g = (uint8_t)any_bits();
    agent->var.h = (int16_t)any_bits();
    agent->var.i = (uint16_t)any_bits();
    agent->var.j = (uint8_t)(any_bits() % 24U);
    agent->var.k = any_bits();
    agent->var.l = (int32_t)any_bits();
    agent->var.m = (invented_mode_t)(any_bits() % 4U);
    agent->var.p = any_bits() & 1U;
    agent->var.q = any_bits() & 1U;
    agent->var.s = (aic_score)any_bits();
    agent->var.t = (aic_score)(any_bits() % AIC_SCORE_ONE);
    agent->var.x = (float)(int8_t)any_bits() / 4.0F;
    agent->var.y = (float)(int16_t)any_bits();
}

int main(void) {
    invented_t agent;
    invented_init(&agent);
    invented_start(&agent);
    for (int world = 0; world < WORLDS; world++) {
        invent_world(&agent);
        count = 0;
        invented_send_go(&agent);
    }
    for (unsigned i = 0; i < count; i++) {
        SAY("%u: %lu", i, (unsigned long)hashes[i]);
    }
    return 0;
}
