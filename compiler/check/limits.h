// The checker's limits. Each is far above real use, and is listed in docs/limits.md.
#ifndef AIC_CHECK_LIMITS_H
#define AIC_CHECK_LIMITS_H

enum {
    // How deep a definition nests, with those that it uses written out in place. Later phases
    // recurse this deep, so it bounds their stack.
    CHECK_MAX_DEPTH = 1000,

    // How much larger than the whole program's own text a definition may be, once those that it
    // uses are written out in place. Forty definitions that each use the next twice would
    // otherwise come to 2^40 parts.
    CHECK_MAX_LET_GROWTH = 20000,   // operators and operands, which folding may visit at each use
    CHECK_MAX_ITEM_GROWTH = 100000, // statements, nodes, states and other lines

    // What the further combinations of goals, steps and options add, over the whole agent.
    CHECK_MAX_COMBINATION_GROWTH = 600000, // lines, operators and operands

    // `if` inside `if` stays so in C, which promises only 127 levels of blocks.
    CHECK_MAX_IF_DEPTH = 100,

    // A state's name in C is its whole path, so many states deep down multiply the output.
    CHECK_MAX_PATH_BYTES = 8000000,

    // Folding keeps a let's arguments, and a curve's points, on the stack.
    CHECK_MAX_PARAMETERS = 32,
    CHECK_MAX_CURVE_POINTS = 64,

    // An event's number, a member's, and the counters of `limit` fit 16 bits.
    CHECK_MAX_EVENTS = 30000,
    CHECK_MAX_MEMBERS = 30000,
    CHECK_MAX_LIMIT = 30000,

    // `inbox` and `queue`: a position in one, plus its size, fits 16 bits.
    CHECK_MAX_QUEUE = 4096,

    // A search for "did you mean" reads every name, so a file of nothing but errors would take
    // quadratic time. Nobody reads that many.
    CHECK_MAX_SUGGESTIONS = 100,
};

#endif
