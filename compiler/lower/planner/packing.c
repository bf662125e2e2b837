// A branch names the test of the decision that it leads to, so a decision is only a run of
// branches. Decisions with the same outcomes share a run, and one run's last branch may be the next
// one's first. Seen as arrows from their first outcome to their last, runs are laid out in trails.
#include "lower/planner/packing.h"

#include "support/map.h"

struct run {
    const struct decision *decision;
    struct run *next; // of those with the same first outcome that are not laid out
    uint32_t row;
};

struct packer {
    struct arena arena;
    const struct policy *policy;
    struct run **runs;    // by decision
    struct run **waiting; // by first outcome
    int64_t *surplus;     // by outcome: the runs that begin with it, less those that end with it
    VECTOR(uint32_t) outcomes; // row by row
};

static uint32_t last_outcome(const struct decision *decision) {
    return decision->branches.items[decision->branches.count - 1].outcome;
}

static void find_runs(struct packer *packer) {
    struct map known = {0};
    for (size_t i = 0; i < packer->policy->decisions.count; i++) {
        const struct decision *decision = &packer->policy->decisions.items[i];
        VECTOR(uint32_t) key = {0};
        FOR_EACH(struct branch, branch, decision->branches) {
            VECTOR_PUSH(&packer->arena, &key, branch.outcome);
        }
        size_t same =
            map_intern(&packer->arena, &known, key.items, key.count * sizeof(uint32_t), i);
        if (same == i) {
            uint32_t first = decision->branches.items[0].outcome;
            packer->runs[i] = ARENA_NEW(&packer->arena, struct run);
            *packer->runs[i] = (struct run){.decision = decision, .next = packer->waiting[first]};
            packer->waiting[first] = packer->runs[i];
            packer->surplus[first]++;
            packer->surplus[last_outcome(decision)]--;
        }
        packer->runs[i] = packer->runs[same];
    }
}

static void lay_trail(struct packer *packer, uint32_t outcome) {
    VECTOR_PUSH(&packer->arena, &packer->outcomes, outcome);
    packer->surplus[outcome]--;
    while (packer->waiting[outcome]) {
        struct run *run = packer->waiting[outcome];
        packer->waiting[outcome] = run->next;
        run->row = (uint32_t)--packer->outcomes.count;
        FOR_EACH(struct branch, branch, run->decision->branches) {
            VECTOR_PUSH(&packer->arena, &packer->outcomes, branch.outcome);
        }
        outcome = last_outcome(run->decision);
    }
    packer->surplus[outcome]++;
}

// Beginning where no trail could pass through makes the fewest; only loops are left after that.
static void lay_trails(struct packer *packer, uint32_t outcome_count) {
    for (uint32_t outcome = outcome_count; outcome-- > 0;) {
        while (packer->surplus[outcome] > 0) {
            lay_trail(packer, outcome);
        }
    }
    for (uint32_t outcome = outcome_count; outcome-- > 0;) {
        if (packer->waiting[outcome]) {
            lay_trail(packer, outcome);
        }
    }
}

// Decisions make the same test if they split the same thing at the same values.
static uint32_t test_number(struct packer *packer, struct map *known,
                            const struct decision *decision, size_t fresh) {
    VECTOR(int64_t) key = {0};
    VECTOR_PUSH(&packer->arena, &key,
                decision->step ? -1 - (int64_t)decision->step->index
                               : (int64_t)decision->property->index);
    FOR_EACH(struct branch, branch, decision->branches) {
        VECTOR_PUSH(&packer->arena, &key, branch.last);
    }
    return (uint32_t)map_intern(&packer->arena, known, key.items, key.count * sizeof(int64_t),
                                fresh);
}

// The branch that leads to each outcome.
static struct packed_branch *name_outcomes(struct arena *arena, struct packer *packer,
                                           struct packing *packing, uint32_t outcome_count) {
    const struct policy *policy = packer->policy;
    struct packed_branch *names = ARENA_ARRAY(&packer->arena, struct packed_branch, outcome_count);
    bool *occurs = ARENA_ARRAY(&packer->arena, bool, outcome_count);
    FOR_EACH(uint32_t, outcome, packer->outcomes) {
        occurs[outcome] = true;
    }
    for (uint32_t outcome = 0; outcome < policy->first_decision; outcome++) {
        if (occurs[outcome]) {
            names[outcome].rest = (uint32_t)packing->answers.count;
            VECTOR_PUSH(arena, &packing->answers, outcome);
        }
    }
    struct map known = {0};
    for (size_t i = policy->decisions.count; i-- > 0;) {
        const struct decision *decision = &policy->decisions.items[i];
        uint32_t test = test_number(packer, &known, decision, packing->tests.count + 1);
        if (test > packing->tests.count) {
            VECTOR_PUSH(arena, &packing->tests, decision);
        }
        names[policy->first_decision + i] = (struct packed_branch){test, packer->runs[i]->row};
    }
    return names;
}

const struct packing *policy_pack(struct arena *arena, const struct policy *policy) {
    uint32_t outcome_count = policy->first_decision + (uint32_t)policy->decisions.count;
    struct packer packer = {.policy = policy};
    packer.runs = ARENA_ARRAY(&packer.arena, struct run *, policy->decisions.count);
    packer.waiting = ARENA_ARRAY(&packer.arena, struct run *, outcome_count);
    packer.surplus = ARENA_ARRAY(&packer.arena, int64_t, outcome_count);
    VECTOR_PUSH(&packer.arena, &packer.outcomes, policy->root);
    find_runs(&packer);
    lay_trails(&packer, outcome_count);

    struct packing *packing = ARENA_NEW(arena, struct packing);
    const struct packed_branch *names = name_outcomes(arena, &packer, packing, outcome_count);
    FOR_EACH(uint32_t, outcome, packer.outcomes) {
        VECTOR_PUSH(arena, &packing->branches, names[outcome]);
    }
    arena_free(&packer.arena);
    return packing;
}

unsigned packing_bits(size_t highest) {
    unsigned bits = 0;
    while (highest >> bits != 0) {
        bits++;
    }
    return bits;
}

size_t packing_bytes(const struct packing *packing) {
    unsigned bits = packing_bits(packing->tests.count) + packing_bits(packing->branches.count - 1);
    return packing->branches.count * (bits <= 16 ? 2 : 4);
}
