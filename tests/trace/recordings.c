// Streams, rings and the decoder, on the records of drone/drone.ai.
#include "aic_trace.h"
#include "cli/compilation.h"
#include "simulate/script.h"
#include "trace/recording.h"

#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

enum { TRIALS = 2000, LONGEST_DAMAGE = 30, MOST_LINES_LOST = 45, ROOM_FOR_THE_STOP = 24 };

struct fixture {
    struct arena arena;
    const struct tables *tables;
    struct text recording; // drone.trace
    uint32_t seed;
};

// What a decoding has told. `lines` leaves out what it infers, and what it could not check.
struct telling {
    struct arena *arena;
    VECTOR(const char *) lines;
    size_t gaps, ticks;
    bool is_unchecked;
    enum recording_verdict verdict;
};

static void hear(void *context, const struct happening *happening) {
    struct telling *telling = context;
    struct text line = {.arena = telling->arena};
    happening_describe(&line, happening);
    enum happening_kind kind = happening->kind;
    telling->gaps += kind >= HAPPENING_DAMAGE;
    telling->ticks += kind == HAPPENING_TICK;
    telling->is_unchecked |= strstr(text_string(&line), "could not be checked") != NULL;
    if (!telling->is_unchecked &&
        (kind == HAPPENING_TICK || kind == HAPPENING_TRANSITION || kind == HAPPENING_ENTERED ||
         kind == HAPPENING_SUCCEEDED || kind == HAPPENING_FAILED || kind == HAPPENING_VAR)) {
        VECTOR_PUSH(telling->arena, &telling->lines, text_string(&line));
    }
}

static struct telling decode(struct fixture *fixture, const struct text *bytes, bool skips) {
    struct telling telling = {.arena = bytes->arena};
    struct recording *recording =
        recording_new(bytes->arena, fixture->tables, (struct listener){&telling, hear}, skips);
    for (size_t i = 0; i < bytes->length && recording_feed(recording, (uint8_t)bytes->bytes[i]);) {
        i++;
    }
    uint32_t found = 0;
    telling.verdict = recording_end(recording, &found);
    return telling;
}

static bool is_part_of(struct telling part, struct telling whole) {
    size_t found = 0;
    FOR_EACH(const char *, line, whole.lines) {
        found += found < part.lines.count && strcmp(line, part.lines.items[found]) == 0;
    }
    return found == part.lines.count;
}

static size_t below(struct fixture *fixture, size_t bound) {
    fixture->seed = fixture->seed * 1664525U + 1013904223U;
    return (fixture->seed >> 8) % bound;
}

static void put(void *text, uint8_t byte) {
    text_add_char(text, (char)byte);
}

// Some bytes in the middle are dropped, and random ones take their place.
static void damage_costs_only_what_is_near(void **state) {
    struct fixture *fixture = *state;
    const struct text *good = &fixture->recording;
    struct telling whole = decode(fixture, good, false);
    assert_int_equal(whole.gaps, 0);
    for (unsigned trial = 0; trial < TRIALS; trial++) {
        struct arena arena = {0};
        struct text bad = {.arena = &arena};
        size_t begin = below(fixture, good->length - LONGEST_DAMAGE);
        size_t end = begin + below(fixture, LONGEST_DAMAGE);
        text_add_bytes(&bad, good->bytes, begin);
        for (size_t left = below(fixture, 4); left > 0; left--) {
            put(&bad, (uint8_t)below(fixture, 256));
        }
        text_add_bytes(&bad, good->bytes + end, good->length - end);

        struct telling told = decode(fixture, &bad, false);
        assert_int_equal(told.verdict, RECORDING_FINE);
        assert_true(is_part_of(told, whole));
        assert_true(told.gaps || told.lines.count == whole.lines.count);
        assert_true(told.lines.count + MOST_LINES_LOST >= whole.lines.count);
        arena_free(&arena);
    }
}

static void any_beginning_and_any_end_are_read(void **state) {
    struct fixture *fixture = *state;
    const struct text *good = &fixture->recording;
    struct telling whole = decode(fixture, good, false);
    size_t ticks = 0;
    for (size_t cut = 100; cut < good->length - 100; cut++) {
        struct arena arena = {0};
        struct telling head = decode(fixture, &(struct text){&arena, good->bytes, cut, 0}, false);
        struct telling tail = decode(
            fixture, &(struct text){&arena, good->bytes + cut, good->length - cut, 0}, false);
        assert_true(is_part_of(head, whole) && is_part_of(tail, whole));
        assert_true(head.ticks >= ticks && head.ticks + tail.ticks + 1 >= whole.ticks);
        assert_int_equal(tail.gaps, 1);
        assert_true(head.gaps == 1 || (uint8_t)good->bytes[cut - 1] == AIC_TRACE_END);
        ticks = head.ticks;
        arena_free(&arena);
    }
}

static aic_trace_record record_of(const struct fixture *fixture, struct record record) {
    return (aic_trace_record){NULL, fixture->tables->agent->fingerprint, record.subject,
                              record.value, (uint8_t)record.kind};
}

struct post_mortem {
    struct fixture *fixture;
    aic_trace_ring ring;
};

static void keep(void *context, struct record record) {
    struct post_mortem *post_mortem = context;
    aic_trace_record kept = record_of(post_mortem->fixture, record);
    aic_trace_keep(&post_mortem->ring, &kept);
}

// The drone fails its checklist 1,000 times over, the same way each time, and is then stopped.
static struct telling ring_after_waiting(struct fixture *fixture, size_t size) {
    struct arena *arena = &fixture->arena;
    const struct agent *agent = fixture->tables->agent;
    struct post_mortem post_mortem = {.fixture = fixture};
    aic_trace_ring_init(&post_mortem.ring, ARENA_ARRAY(arena, uint8_t, size), size);
    struct simulator *drone =
        simulator_new(arena, fixture->tables, script_world(script_new(arena, agent)));
    drone->tracer = (struct tracer){&post_mortem, keep};
    simulator_start(drone);
    simulator_send(drone, agent->events.items[0], (union value[]){{0}, {0}});
    for (unsigned tick = 0; tick < 1000; tick++) {
        drone->clock += 100;
        simulator_tick(drone);
    }
    simulator_stop(drone);
    struct text dump = {.arena = arena};
    aic_trace_dump(&post_mortem.ring, put, &dump);
    assert_int_equal(dump.length, size);
    return decode(fixture, &dump, false);
}

static void a_ring_keeps_the_end_and_not_the_waiting(void **state) {
    struct telling roomy = ring_after_waiting(*state, 256);
    assert_int_equal(roomy.gaps, 0);
    assert_int_equal(roomy.ticks, 1);
    assert_string_equal(roomy.lines.items[roomy.lines.count - 3], "enter main.checking");
    for (size_t size = 1; size < 100; size++) {
        struct telling told = ring_after_waiting(*state, size);
        assert_true(told.verdict == RECORDING_FINE || size < ROOM_FOR_THE_STOP);
        assert_true(is_part_of(told, roomy));
    }
}

static void agents_may_share_a_stream(void **state) {
    struct fixture *fixture = *state;
    const struct record records[] = {{AIC_TRACE_CALL, AIC_CALL_TICK, 0xC0DBC0DB},
                                     {AIC_TRACE_ENTER, 1, 0},
                                     {AIC_TRACE_RETURN, AIC_CALL_TICK, AIC_RUNNING}};
    struct text bytes = {.arena = &fixture->arena};
    aic_trace_stream stream = {0};
    for (size_t i = 0; i < 300 * COUNT_OF(records); i++) {
        aic_trace_record record = record_of(fixture, records[i % COUNT_OF(records)]);
        aic_trace_send(&stream, &record, put, &bytes);
        record.fingerprint++;
        aic_trace_send(&stream, &record, put, &bytes);
    }
    assert_int_equal(decode(fixture, &bytes, false).verdict, RECORDING_IS_FOREIGN);
    struct telling told = decode(fixture, &bytes, true);
    assert_int_equal(told.gaps, 0);
    assert_int_equal(told.ticks, 300);
    assert_int_equal(told.lines.count, 600);
}

static void a_record_that_cannot_be_is_a_gap(void **state) {
    struct fixture *fixture = *state;
    for (unsigned kind = 0; kind < AIC_TRACE_HAS_VALUE; kind++) {
        struct text bytes = {.arena = &fixture->arena};
        aic_trace_stream stream = {0};
        aic_trace_record wild = record_of(fixture, (struct record){(aic_trace_kind)kind, 9999, 1});
        aic_trace_record end = record_of(fixture, (struct record){AIC_TRACE_RETURN, 0, 0});
        aic_trace_send(&stream, &wild, put, &bytes);
        aic_trace_send(&stream, &end, put, &bytes);
        assert_int_equal(decode(fixture, &bytes, false).gaps, kind != AIC_TRACE_VALUE);
    }
}

static uint16_t check_of(const char *text) {
    uint16_t check = AIC_TRACE_FIRST_CHECK;
    for (const char *at = text; *at; at++) {
        check = aic_trace_check(check, (uint8_t)*at);
    }
    return check;
}

static void a_newer_version_is_named(void **state) {
    struct fixture *fixture = *state;
    assert_int_equal(check_of("123456789"), 0x29B1); // as in any catalogue of CRCs
    const char *frame = "\002 whatever";
    struct text bytes = {.arena = &fixture->arena};
    text_format(&bytes, "%s%c%c%c", frame, check_of(frame) >> 8, check_of(frame) & 0xFF,
                AIC_TRACE_END);
    assert_int_equal(decode(fixture, &bytes, false).verdict, RECORDING_IS_NEWER);
}

// Each call tells of every var, and there are more of those than a ring remembers.
static void vars_that_stay_are_no_change(void **state) {
    struct fixture *fixture = *state;
    struct post_mortem post_mortem = {.fixture = fixture};
    uint8_t bytes[1000];
    aic_trace_ring_init(&post_mortem.ring, bytes, sizeof bytes);
    size_t used[4];
    for (uint32_t tick = 0; tick < COUNT_OF(used); tick++) {
        keep(&post_mortem, (struct record){AIC_TRACE_CALL, AIC_CALL_TICK, tick});
        for (uint32_t var = 0; var < AIC_TRACE_VARS + 1; var++) {
            keep(&post_mortem, (struct record){AIC_TRACE_VAR, var, tick == 3 && var == 1});
        }
        keep(&post_mortem, (struct record){AIC_TRACE_RETURN, AIC_CALL_TICK, AIC_RUNNING});
        used[tick] = post_mortem.ring.next;
    }
    assert_true(used[1] - used[0] < used[0] / 2);
    assert_int_equal(used[2], used[1]);
    assert_true(used[3] > used[2]);
}

static void agents_may_wait_in_one_ring(void **state) {
    (void)state;
    uint8_t bytes[1000];
    aic_trace_ring ring;
    aic_trace_ring_init(&ring, bytes, sizeof bytes);
    size_t used = 0;
    for (uint32_t tick = 0; tick < 10 * AIC_TRACE_RING_AGENTS; tick++) {
        uint32_t agent = 1 + tick % AIC_TRACE_RING_AGENTS;
        aic_trace_keep(&ring,
                       &(aic_trace_record){NULL, agent, AIC_CALL_TICK, tick, AIC_TRACE_CALL});
        aic_trace_keep(&ring, &(aic_trace_record){NULL, agent, AIC_CALL_TICK, 0, AIC_TRACE_RETURN});
        assert_int_equal(ring.next > used, tick < AIC_TRACE_RING_AGENTS);
        used = ring.next;
    }
}

int main(void) {
    struct fixture fixture = {.recording = {.arena = &fixture.arena}, .seed = 1};
    struct diagnostics diagnostics = {.arena = &fixture.arena};
    struct syntax_loader loader = {.arena = &fixture.arena, .diagnostics = &diagnostics};
    struct compilation compilation;
    int failures = !compile_file(&loader, "drone/drone.ai", &compilation) ||
                   system_read_file("drone/drone.trace", SIZE_MAX / 2, &fixture.recording);
    fixture.tables = compilation.tables;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(damage_costs_only_what_is_near, &fixture),
        cmocka_unit_test_prestate(any_beginning_and_any_end_are_read, &fixture),
        cmocka_unit_test_prestate(a_ring_keeps_the_end_and_not_the_waiting, &fixture),
        cmocka_unit_test_prestate(vars_that_stay_are_no_change, &fixture),
        cmocka_unit_test(agents_may_wait_in_one_ring),
        cmocka_unit_test_prestate(agents_may_share_a_stream, &fixture),
        cmocka_unit_test_prestate(a_record_that_cannot_be_is_a_gap, &fixture),
        cmocka_unit_test_prestate(a_newer_version_is_named, &fixture)};
    failures = failures ? failures : cmocka_run_group_tests(tests, NULL, NULL);
    arena_free(&fixture.arena);
    return failures;
}
