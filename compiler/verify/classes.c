// Cuts an input's range into classes. Its values are first put in order, as *keys*. A view that
// only rises or only falls is cut by bisection where it changes; any other is cut wherever one of
// its operands is. Pieces on which all views agree are then one class.
#include "verify/inputs.h"

#include "check/build.h"
#include "simulate/script.h"

#include <math.h>
#include <stdlib.h>

enum { GREATEST_FLOAT_KEY = 0x7F7FFFFF, SAMPLES = 64, MOST_EVALUATIONS = 20000000 };

struct keys VECTOR_OF(int64_t);

struct cutting {
    struct arena *arena;
    struct input *input;
    int64_t low, high;
    struct keys cuts; // the first key of each piece
    size_t evaluations;
};

static union value value_of_key(const struct input *input, int64_t key) {
    if (input->type.kind != TYPE_FLOAT) {
        return (union value){.integer = key};
    }
    return value_from_bits(input->type, key < 0 ? (uint32_t)-key | 0x80000000U : (uint32_t)key);
}

static int64_t key_of_float(const struct input *input, float real) {
    int64_t size = value_to_bits(input->type, (union value){.real = fabsf(real)});
    return real < 0 ? -size : size;
}

static union value evaluate_at(struct cutting *cutting, const struct expr *expr,
                               union value input) {
    cutting->evaluations++;
    if (expr->kind == EXPR_CONSTANT) {
        return expr->value;
    }
    if (expr_source(expr)) {
        return input;
    }
    union value *operands = (union value[3]){{0}};
    if (expr->operands.count > 3) {
        operands = ARENA_ARRAY(cutting->arena, union value, expr->operands.count);
    }
    for (size_t i = 0; i < expr->operands.count; i++) {
        operands[i] = evaluate_at(cutting, expr->operands.items[i], input);
    }
    return operator_apply(expr, operands);
}

static int64_t result_at(struct cutting *cutting, const struct expr *expr, int64_t key) {
    union value value = evaluate_at(cutting, expr, value_of_key(cutting->input, key));
    return expr->type.kind == TYPE_FLOAT ? value_to_bits(expr->type, value) : value.integer;
}

// The one operand that is not constant, or NULL.
static const struct expr *varying_operand(const struct expr *expr) {
    const struct expr *varying = NULL;
    FOR_EACH(const struct expr *, operand, expr->operands) {
        if (operand->kind != EXPR_CONSTANT && varying) {
            return NULL;
        }
        varying = operand->kind == EXPR_CONSTANT ? varying : operand;
    }
    return varying;
}

static bool is_monotone(const struct expr *expr) {
    if (expr_source(expr)) {
        return true;
    }
    const struct expr *varying = varying_operand(expr);
    if (!varying || !is_monotone(varying)) {
        return false;
    }
    switch (expr->op) {
    case OP_DIVIDE:
    case OP_SHIFT_LEFT:
    case OP_SHIFT_RIGHT:
    case OP_RAMP:
        return varying == expr->operands.items[0];
    case OP_NOT:
    case OP_NEGATE:
    case OP_ADD:
    case OP_SUBTRACT:
    case OP_MULTIPLY:
    case OP_MIN:
    case OP_MAX:
    case OP_CONVERT:
    case OP_LESS:
    case OP_LESS_EQUAL:
    case OP_GREATER:
    case OP_GREATER_EQUAL:
        return true;
    default:
        return false;
    }
}

static bool has_room(struct cutting *cutting, size_t cuts) {
    bool has = cuts < INPUT_MOST_CLASSES && cutting->evaluations < MOST_EVALUATIONS;
    cutting->input->is_sampled = cutting->input->is_sampled || !has;
    return has;
}

static void cut_monotone(struct cutting *cutting, const struct expr *expr) {
    size_t cuts = 0;
    int64_t last = result_at(cutting, expr, cutting->high);
    for (int64_t key = cutting->low; result_at(cutting, expr, key) != last;) {
        if (!has_room(cutting, ++cuts)) {
            int64_t *from = &cutting->input->sampled_from;
            *from = key < *from ? key : *from;
            return;
        }
        int64_t result = result_at(cutting, expr, key);
        int64_t beyond = result_at(cutting, expr, key + 1) == result ? cutting->high : key + 1;
        while (beyond - key > 1) {
            int64_t middle = key + (beyond - key) / 2;
            *(result_at(cutting, expr, middle) == result ? &key : &beyond) = middle;
        }
        key = beyond;
        VECTOR_PUSH(cutting->arena, &cutting->cuts, key);
    }
}

static void cut(struct cutting *cutting, const struct expr *expr) {
    if (expr->kind == EXPR_CONSTANT) {
        return;
    }
    const struct expr *varying = varying_operand(expr);
    if (is_monotone(expr)) {
        cut_monotone(cutting, expr);
    } else if ((expr->op == OP_EQUAL || expr->op == OP_NOT_EQUAL) && varying &&
               is_monotone(varying)) {
        struct expr side = *expr;
        side.op = OP_LESS;
        cut_monotone(cutting, &side);
        side.op = OP_GREATER;
        cut_monotone(cutting, &side);
    } else {
        FOR_EACH(const struct expr *, operand, expr->operands) {
            cut(cutting, operand);
        }
    }
}

static int by_key(const void *left, const void *right) {
    int64_t a = *(const int64_t *)left;
    int64_t b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

static void add_samples(struct cutting *cutting) {
    for (int64_t i = 1; i <= SAMPLES; i++) {
        VECTOR_PUSH(cutting->arena, &cutting->cuts,
                    cutting->low + (cutting->high - cutting->low) * i / SAMPLES);
    }
}

// The value of a piece that reads best in a test: nearest 0, and whole if it can be.
static int64_t plainest_key(const struct input *input, int64_t first, int64_t last) {
    int64_t key = first > 0 ? first : last;
    if (first <= 0 && last >= 0) {
        return 0;
    }
    if (input->type.kind == TYPE_FLOAT) {
        float real = value_of_key(input, key).real;
        int64_t whole = key_of_float(input, real > 0 ? ceilf(real) : floorf(real));
        return whole >= first && whole <= last ? whole : key;
    }
    return key;
}

static void add_if_new(struct cutting *cutting, struct map *seen, int64_t *results, int64_t key) {
    struct input *input = cutting->input;
    bool is_affordable = has_room(cutting, 0);
    for (size_t i = 0; i < input->views.count; i++) {
        results[i] = is_affordable ? result_at(cutting, input->views.items[i], key) : key;
    }
    size_t count = input->values.count;
    if (map_intern(cutting->arena, seen, results,
                   (is_affordable ? input->views.count : 1) * sizeof *results, count) == count) {
        VECTOR_PUSH(cutting->arena, &input->values, value_of_key(input, key));
    }
}

static void choose_values(struct cutting *cutting) {
    struct input *input = cutting->input;
    struct map seen = {0};
    int64_t *results = ARENA_ARRAY(cutting->arena, int64_t, input->views.count);
    add_if_new(cutting, &seen, results, default_value(input->type).integer);
    for (size_t i = 0; i < cutting->cuts.count; i++) {
        int64_t first = cutting->cuts.items[i];
        int64_t last = i + 1 < cutting->cuts.count ? cutting->cuts.items[i + 1] - 1 : cutting->high;
        if (first <= last) {
            add_if_new(cutting, &seen, results, plainest_key(input, first, last));
        }
    }
}

static struct values sorted_times(struct arena *arena, struct keys keys) {
    struct values times = {0};
    qsort(keys.items, keys.count, sizeof(int64_t), by_key);
    FOR_EACH(int64_t, key, keys) {
        VECTOR_PUSH(arena, &times, (union value){.integer = key});
    }
    return times;
}

// A view that changes every few ms, such as `elapsed` stored in a var, would have a search crawl.
// So a first search gets the cuts of the other views, and powers of ten.
static struct values few_times(const struct cutting *cutting, struct keys sparse) {
    for (int64_t time = 1; time < cutting->high; time *= 10) {
        VECTOR_PUSH(cutting->arena, &sparse, time);
    }
    return sorted_times(cutting->arena, sparse);
}

// Answers whether some view has many cuts, and adds those of the others to `sparse`.
static bool cut_views(struct cutting *cutting, struct keys *sparse) {
    bool has_dense_view = false;
    FOR_EACH(const struct expr *, view, cutting->input->views) {
        size_t first = cutting->cuts.count;
        cut(cutting, view);
        bool is_dense = cutting->cuts.count - first > SAMPLES;
        for (size_t i = first; !is_dense && i < cutting->cuts.count; i++) {
            VECTOR_PUSH(cutting->arena, sparse, cutting->cuts.items[i]);
        }
        has_dense_view = has_dense_view || is_dense;
    }
    return has_dense_view;
}

void input_classify(struct arena *arena, struct input *input) {
    bool is_float = input->type.kind == TYPE_FLOAT;
    struct cutting cutting = {.arena = arena,
                              .input = input,
                              .low = is_float ? -GREATEST_FLOAT_KEY : input->type.low,
                              .high = is_float ? GREATEST_FLOAT_KEY : input->type.high};
    input->sampled_from = cutting.high;
    VECTOR_PUSH(arena, &cutting.cuts, cutting.low);
    struct keys sparse = {0};
    bool has_dense_view = cut_views(&cutting, &sparse);
    if (input->is_sampled) {
        add_samples(&cutting);
    }
    if (input->is_stopwatch) {
        input->values = sorted_times(arena, cutting.cuts);
        input->few_values = has_dense_view ? few_times(&cutting, sparse) : (struct values){0};
    } else {
        qsort(cutting.cuts.items, cutting.cuts.count, sizeof(int64_t), by_key);
        choose_values(&cutting);
    }
}
