/* Feeds numbers.ai values at the edges of 16 and 32 bits. */
#include "numbers.h"
#include "story.h"

static numbers_t numbers;

uint32_t numbers_now_ms(numbers_t *self) {
    (void)self;
    return story_now_ms();
}

void numbers_do_show(numbers_t *self, int32_t result) {
    (void)self;
    SAY("  %ld", (long)result);
}

void numbers_do_show_unsigned(numbers_t *self, uint32_t result) {
    (void)self;
    SAY("  %lu", (unsigned long)result);
}

void numbers_do_show_score(numbers_t *self, aic_score result) {
    numbers_do_show_unsigned(self, result);
}

void numbers_do_ring(numbers_t *self, uint8_t bell_number) {
    (void)self;
    SAY("bell %d", bell_number);
}

static void compute(int32_t a, uint32_t b, int16_t small) {
    SAY("a = %ld, b = %lu, small = %d", (long)a, (unsigned long)b, small);
    numbers.var.a = a;
    numbers.var.b = b;
    numbers.var.small = small;
    numbers_send_compute(&numbers);
}

static void grade(int16_t x) {
    SAY("x = %d", x);
    numbers_send_grade(&numbers, x);
}

int main(void) {
    numbers_init(&numbers);
    numbers_seed(&numbers, 2718281828U);
    numbers_start(&numbers);

    compute(100003, 65536U, -300);
    compute(INT32_MIN, UINT32_MAX, -1);
    compute(INT32_MAX, 2147483648U, INT16_MIN);
    compute(-7, 0U, 0);

    grade(INT16_MIN);
    grade(-333);
    grade(777);
    grade(29999);

    for (int i = 0; i < 3; i++) {
        SAY("roll");
        numbers_send_roll(&numbers);
    }

    for (; story_elapsed_ms() < 200000U; story_wait(250)) {
        numbers_tick(&numbers);
    }
    return 0;
}
