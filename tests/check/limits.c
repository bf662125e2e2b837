// Agents too large to keep as files: long chains and doubling ones end in one clear error, and big
// flat ones are accepted.
#include "check/check.h"
#include "syntax/load.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

// `link` is written `count` times, with each `#` its number and each `@` the next, counting from 0.
// In `last`, `#` is `count`.
struct chain {
    const char *first, *link, *last;
    unsigned count;
    const char *error; // part of the only one, or NULL if there is none
};

static void add_numbered(struct text *text, const char *pattern, unsigned number) {
    for (; *pattern != '\0'; pattern++) {
        if (*pattern == '#' || *pattern == '@') {
            text_format(text, "%u", *pattern == '#' ? number : number + 1);
        } else {
            text_add_char(text, *pattern);
        }
    }
    text_add_char(text, '\n');
}

static void assert_chain(struct chain chain, bool is_reversed) {
    struct arena arena = {0};
    struct text text = {.arena = &arena};
    add_numbered(&text, chain.first, 0);
    for (unsigned i = 0; i < chain.count; i++) {
        add_numbered(&text, chain.link, is_reversed ? chain.count - 1 - i : i);
    }
    add_numbered(&text, chain.last, chain.count);

    struct diagnostics diagnostics = {.arena = &arena};
    const struct syntax_loader loader = {.arena = &arena, .diagnostics = &diagnostics};
    const struct syntax_program *program =
        syntax_load_source(&loader, source_from_text(&arena, "big.ai", text.bytes, text.length));
    assert_non_null(program);
    const struct agent *agent = check_agent(&arena, &diagnostics, program);
    assert_int_equal(diagnostics.reported.count, chain.error != NULL ? 1 : 0);
    assert_true((agent == NULL) == (chain.error != NULL));
    if (chain.error != NULL) {
        assert_non_null(strstr(diagnostics.reported.items[0]->message, chain.error));
    }
    arena_free(&arena);
}

static void assert_in_either_order(const struct chain *chains, size_t count) {
    for (size_t i = 0; i < count; i++) {
        assert_chain(chains[i], false);
        assert_chain(chains[i], true);
    }
}

static void doubling_is_an_error(void **state) {
    (void)state;
    const char *error = "grows by more than";
    const struct chain chains[] = {
        {"tree main { check d0 }", "let d# = d@ && d@", "sensor d#: bool", 40, error},
        {"tree main { check d0(1) > 0 }", "let d#(x: u8) = d@(d@(x))", "let d#(x: u8) = x", 40,
         error},
        {"tree main { d0 }", "command d# { d@; d@ }", "command d#", 40, error},
        {"tree main { d0 }", "tree d# { d@; d@ }", "action d#", 40, error},
        {"tree main { d0 }", "machine d# { state a { run d@ } state b { run d@ } }", "action d#",
         40, error},
        {"sensor f: float\ntree main { check chance(d0(f)) }", "let d#(x: float) = d@(x + x)",
         "let d#(x: float) = x > 1 ? 0.5 : 0.25", 40, "expected a score"},
        {"tree main { d0 }", "tree d# { d@; d@ }", "action d#", 10, NULL},
    };
    assert_in_either_order(chains, COUNT_OF(chains));
}

static void long_chains_are_an_error(void **state) {
    (void)state;
    const char *error = "nested more than";
    const struct chain chains[] = {
        {"tree main { check d0 }", "let d# = d@", "sensor d#: bool", 5000, error},
        {"tree main { d0 }", "command d# { d@ }", "command d#", 5000, error},
        {"tree main { d0 }", "action d# { run d@ }", "action d#", 5000, error},
        {"tree main { check d0 }", "let d# = !d@", "sensor d#: bool", 200, NULL},
        {"tree main { d0 }", "tree d# { d@ }", "action d#", 200, NULL},
    };
    assert_in_either_order(chains, COUNT_OF(chains));

    // A constant is not written out, so only one that waits for later ones nests.
    struct chain constants = {"tree main { wait d0 }", "const d# = d@ + 1", "const d# = 1", 5000,
                              error};
    assert_chain(constants, false);
    constants =
        (struct chain){"const d0 = 1", "const d@ = d# + 1", "tree main { wait d# }", 5000, NULL};
    assert_chain(constants, false);
}

static void a_long_cycle_is_shown_by_its_ends(void **state) {
    (void)state;
    assert_chain((struct chain){"tree main { d0 }", "tree d# { d@ }", "tree d# { d0 }", 99,
                                "d0 -> d1 -> d2 -> d3 -> d4 -> ... -> d95 -> d96"},
                 false);
}

static void large_flat_agents_are_accepted(void **state) {
    (void)state;
    const struct chain chains[] = {
        {"event go\ntree main { big }\nmachine big {", "state s# { on go -> s@ }", "state s# }",
         20000, NULL},
        {"action work(n: u16)\ntree main { reactive selector {", "work(#)", "} }", 20000, NULL},
        {"tree main { running }", "var v#: u8; event e#; on e# { v#++ }", "", 5000, NULL},
    };
    for (size_t i = 0; i < COUNT_OF(chains); i++) {
        assert_chain(chains[i], false);
    }
}

static void counts_are_bounded(void **state) {
    (void)state;
    const struct chain chains[] = {
        {"tree main { running }\ncommand wide(", "p#: u8,", "p#: u8)", 32,
         "more than 32 parameters"},
        {"tree main { running }", "event e#", "event e#", 30000, "more than 30000 events"},
        {"tree main { running }\nenum Many {", "m#", "m# }", 30000, "has 30001 members"},
    };
    for (size_t i = 0; i < COUNT_OF(chains); i++) {
        assert_chain(chains[i], false);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doubling_is_an_error),
        cmocka_unit_test(long_chains_are_an_error),
        cmocka_unit_test(a_long_cycle_is_shown_by_its_ends),
        cmocka_unit_test(large_flat_agents_are_accepted),
        cmocka_unit_test(counts_are_bounded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
