// Weights may pass 1, so they are integers here, not scores. What is constant folds away.
#include "lower/motives.h"

enum { SCORE_BITS = 15 };

// Of a motive or a candidate.
struct weight {
    int64_t most;
    const struct slot *slot;  // made when it is first needed
    const struct expr *value; // what has flowed in so far, or NULL
};

struct flow {
    struct lowering *lowering;
    const struct site *site;
    struct storage *scratch;
    struct block *statements;
    struct weight *motives, *candidates;
    VECTOR(const struct slot *) shares; // each motive in turn uses these
    const struct slot *total;
};

static struct weight *weight_fed_by(const struct flow *flow, struct feed feed) {
    return feed.motive ? &flow->motives[feed.motive->index]
                       : &flow->candidates[feed.candidate->index];
}

static const struct expr *number(const struct flow *flow, int64_t value) {
    return expr_integer(flow->lowering->arena, flow->site->location, value);
}

// Stores `value` in `*slot`, unless it is constant, and answers it as an integer.
static const struct expr *keep(struct flow *flow, const struct slot **slot, int64_t most,
                               const char *name, const struct expr *value) {
    struct lowering *lowering = flow->lowering;
    if (value->kind == EXPR_CONSTANT) {
        return number(flow, value->value.integer);
    }
    if (!*slot) {
        name = arena_format(lowering->arena, "%s %s", flow->site->name, name);
        *slot =
            slot_new(lowering, flow->scratch, most > UINT16_MAX ? AIC_WORDS : AIC_HALVES, 1, name);
    }
    const struct expr *target = expr_slot(lowering, *slot, value->type);
    VECTOR_PUSH(lowering->arena, flow->statements,
                statement_assign(lowering->arena, value->location, target, value));
    return expr_slot(lowering, *slot, type_range(value->type.low, value->type.high));
}

static struct exprs keep_shares(struct flow *flow, const struct motive *motive) {
    struct arena *arena = flow->lowering->arena;
    struct exprs shares = {0};
    size_t kept = 0;
    FOR_EACH(struct feed, feed, motive->feeds) {
        const struct expr *share = bind_expr(flow->lowering, flow->site->bindings, feed.share);
        if (kept == flow->shares.count) {
            VECTOR_PUSH(arena, &flow->shares, NULL);
        }
        VECTOR_PUSH(arena, &shares,
                    keep(flow, &flow->shares.items[kept], AIC_SCORE_ONE, "share", share));
        kept += share->kind != EXPR_CONSTANT;
    }
    return shares;
}

static const struct expr *sum_of(struct arena *arena, const struct expr **terms, size_t count) {
    if (count == 1) {
        return terms[0];
    }
    size_t half = (count + 1) / 2;
    const struct expr *left = sum_of(arena, terms, half);
    return expr_binary(arena, OP_ADD, left, sum_of(arena, terms + half, count - half));
}

static const struct expr *at_most(struct arena *arena, const struct expr *value, int64_t most) {
    return value->type.high > most ? expr_convert(arena, value, type_range(0, most)) : value;
}

// Shares that add up to more than 1 are scaled down to it.
static void scale_shares(struct flow *flow, struct exprs shares) {
    struct arena *arena = flow->lowering->arena;
    const struct expr *one = number(flow, AIC_SCORE_ONE);
    const struct expr *total = shares.count > 0 ? sum_of(arena, shares.items, shares.count) : one;
    if (total->type.high <= AIC_SCORE_ONE) {
        return;
    }
    total = keep(flow, &flow->total, UINT32_MAX, "total", total);
    const struct expr *is_over = expr_binary(arena, OP_GREATER, total, one);
    for (size_t i = 0; i < shares.count; i++) {
        const struct expr *share = shares.items[i];
        const struct expr *scaled =
            expr_binary(arena, OP_DIVIDE, expr_binary(arena, OP_MULTIPLY, share, one), total);
        shares.items[i] =
            expr_choose(arena, is_over, at_most(arena, scaled, share->type.high), share);
    }
}

static const struct expr *part_of(const struct flow *flow, const struct expr *weight,
                                  const struct expr *share) {
    struct arena *arena = flow->lowering->arena;
    if (weight->kind == EXPR_CONSTANT && weight->value.integer == AIC_SCORE_ONE) {
        return share;
    }
    return expr_binary(arena, OP_SHIFT_RIGHT, expr_binary(arena, OP_MULTIPLY, weight, share),
                       number(flow, SCORE_BITS));
}

static void pass_on(struct flow *flow, const struct motive *motive) {
    struct arena *arena = flow->lowering->arena;
    const struct expr *weight =
        motive->is_fed ? flow->motives[motive->index].value : number(flow, AIC_SCORE_ONE);
    struct exprs shares = keep_shares(flow, motive);
    scale_shares(flow, shares);
    for (size_t i = 0; i < shares.count; i++) {
        struct feed feed = motive->feeds.items[i];
        struct weight *fed = weight_fed_by(flow, feed);
        const struct expr *value = part_of(flow, weight, shares.items[i]);
        if (fed->value) {
            value = expr_binary(arena, OP_ADD, fed->value, value);
        }
        const char *name = (feed.motive ? feed.motive->declared : feed.candidate->declared).name;
        fed->value = keep(flow, &fed->slot, fed->most, name, at_most(arena, value, fed->most));
    }
}

// A weight is at most that of its feeders together, and at most that of all the roots.
static void bound_weights(struct flow *flow, const struct ranking *ranking) {
    int64_t all = 0;
    FOR_EACH(const struct motive *, motive, ranking->motives) {
        all += motive->is_fed ? 0 : AIC_SCORE_ONE;
    }
    FOR_EACH(const struct motive *, motive, ranking->motives) {
        int64_t most = motive->is_fed ? flow->motives[motive->index].most : AIC_SCORE_ONE;
        FOR_EACH(struct feed, feed, motive->feeds) {
            struct weight *fed = weight_fed_by(flow, feed);
            fed->most = fed->most + most < all ? fed->most + most : all;
        }
    }
}

const struct expr **lower_motives(struct lowering *lowering, const struct site *site,
                                  const struct ranking *ranking, struct storage *scratch,
                                  struct block *statements) {
    size_t count = ranking->candidates.count;
    struct flow flow = {.lowering = lowering,
                        .site = site,
                        .scratch = scratch,
                        .statements = statements,
                        .motives =
                            ARENA_ARRAY(lowering->arena, struct weight, ranking->motives.count),
                        .candidates = ARENA_ARRAY(lowering->arena, struct weight, count)};
    bound_weights(&flow, ranking);
    FOR_EACH(const struct motive *, motive, ranking->motives) {
        pass_on(&flow, motive);
    }
    const struct expr **weights = ARENA_ARRAY(lowering->arena, const struct expr *, count);
    for (size_t i = 0; i < count; i++) {
        weights[i] = flow.candidates[i].value;
    }
    return weights;
}
