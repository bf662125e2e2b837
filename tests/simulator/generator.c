// Random expressions, statements, nodes and behaviors other than machines.
#include "generator.h"

struct generator generator_new(struct text *out, uint32_t seed) {
    return (struct generator){
        .out = out, .state = seed * UINT64_C(0x9E3779B97F4A7C15) + 1, .is_sleepy = seed % 3 == 0};
}

unsigned below(struct generator *generator, unsigned count) {
    generator->state =
        generator->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    return (unsigned)(generator->state >> 33) % count;
}

bool one_in(struct generator *generator, unsigned count) {
    return below(generator, count) == 0;
}

void put_one_of(struct generator *generator, unsigned depth, const char *const *patterns,
                size_t count) {
    put(generator, depth, patterns[below(generator, (unsigned)count)]);
}

static void put_integer(struct generator *generator, unsigned depth) {
    if (!generator->is_sleepy && one_in(generator, 4)) {
        PUT_ONE_OF(generator, depth, "level", "far(site)", "far(mill)", "random(0, %k)");
    } else if (depth == 0 || one_in(generator, 2)) {
        PUT_ONE_OF(generator, depth, "fuel", "tilt", "stock", "%k", "spare(%k)");
    } else {
        PUT_ONE_OF(generator, depth - 1, "(%i + %i)", "(%i - %i)", "(%i * %i)", "(%i / %i)",
                   "(%i %% %k)", "min(%i, %i)", "max(%i, %i)", "abs(%i)", "(%c ? %i : %i)",
                   "(wide / 70000 + %i)", "(abs(%i) & %k)");
    }
}

static void put_condition(struct generator *generator, unsigned depth) {
    if (!generator->is_sleepy && one_in(generator, 3)) {
        PUT_ONE_OF(generator, depth, "alarm", "!alarm", "noisy", "chance(0.5)", "heat > 1.5");
    } else if (depth == 0 || one_in(generator, 2)) {
        PUT_ONE_OF(generator, depth, "ready", "!ready", "busy", "!busy", "site == home",
                   "fuel > %k", "tilt < 0");
    } else {
        PUT_ONE_OF(generator, depth - 1, "(%c && %c)", "(%c || %c)", "(%i < %i)", "(%i != %i)",
                   "(mood > %s)");
    }
}

static void put_statements(struct generator *generator, unsigned depth) {
    do {
        PUT_ONE_OF(generator, 1, "show(%i)", "mark(%k)", "mark(%k)", "fuel = %i", "fuel++",
                   "tilt -= %i", "ready = %c", "busy = !busy", "site = %c ? home : field",
                   "mood = %s", "bump(%i)", "wide = wide * 7 + %k", "stock = %i",
                   "real = real / 2 + %i");
        put(generator, 0, "; ");
    } while (one_in(generator, 3));
    if (one_in(generator, 10)) {
        PUT_ONE_OF(generator, 0, "raise e0", "raise e1", "raise hit(%i, %c)");
    } else if (depth > 0 && one_in(generator, 6)) {
        put(generator, depth - 1, "if %c { %S } else { %S }");
    }
}

static void put_hooks(struct generator *generator) {
    if (!one_in(generator, 3)) {
        unsigned scope = generator->scopes++;
        text_format(generator->out, "enter { opened(%u); ", scope);
        put(generator, 0, one_in(generator, 3) ? "%S" : "");
        text_format(generator->out, "}\nexit { closed(%u); ", scope);
        put(generator, 0, one_in(generator, 4) ? "%S}\n" : "}\n");
    }
}

static void put_leaf(struct generator *generator) {
    unsigned later = GENERATOR_BEHAVIORS - 1 - generator->behavior;
    if (later > 0 && generator->calls < 2 && one_in(generator, 2)) {
        generator->calls++;
        text_format(generator->out, "b%u(",
                    generator->behavior + 1 + (one_in(generator, 3) ? below(generator, later) : 0));
        put(generator, 0, "%i)");
    } else if (!generator->is_sleepy && one_in(generator, 2)) {
        PUT_ONE_OF(generator, 1, "work", "walk(site)", "walk(mill)", "lift(%i)", "dig");
    } else {
        PUT_ONE_OF(generator, 1, "check %c", "do { %S }", "mark(%k)", "wait %d", "wait %d",
                   "nap(%i)", "nap(%k)", "wait until %c", "wait until %c for %d", "wait on %e",
                   "wait on hit if force > 1", "success", "failure", "running");
    }
}

static void put_node(struct generator *generator, unsigned depth) {
    if (depth == 0 || one_in(generator, 4)) {
        put_leaf(generator);
        return;
    }
    PUT_ONE_OF(generator, depth - 1, "sequence {\n%n\n%n\n%n\n}", "selector {\n%n\n%n\n%n\n}",
               "reactive sequence {\n%n\n%n\n}", "reactive selector {\nwhen %c { %n }\n%n\n%n\n}",
               "parallel all {\n%n\n%n\n}", "parallel any {\n%n\n%n\n}",
               "parallel 2 {\n%n\n%n\n%n\n}", "parallel first {\n%n\n%n\n}",
               "random {\nweight %i { %n }\n%n\n}", "when %c { %n }", "when %c until %c { %n }",
               "when %c until %c for %d { %n }", "if %c { %n } else { %n }", "invert { %n }",
               "try { %n }", "repeat { %n }", "repeat %i { %n }", "retry %k { %n }",
               "timeout %d { %n }", "cooldown %d { %n }");
}

static void put_part(struct generator *generator, unsigned depth, char letter) {
    switch (letter) {
    case 'c':
        put_condition(generator, depth > 2 ? 2 : depth);
        break;
    case 'i':
        put_integer(generator, depth > 2 ? 2 : depth);
        break;
    case 's':
        PUT_ONE_OF(generator, 0, "0.25", "0.6", "mood", "ramp(%i, 0, 9)", "(1 - mood) * 0.9",
                   "curve(fuel, 0, 0.9, 4, 0.1, 9, 1)", "logistic(%i, 3, 2)", "bell(fuel, 4, 3)",
                   "pow(mood, 2)");
        break;
    case 'd':
        PUT_ONE_OF(generator, 0, "100ms", "250ms", "1s", "(fuel * 50ms)");
        break;
    case 'S':
        put_statements(generator, depth);
        break;
    case 'e':
        PUT_ONE_OF(generator, 0, "e0", "e1", "e2", "hit");
        break;
    case 'n':
        put_node(generator, depth);
        break;
    case 'h':
        put_hooks(generator);
        break;
    case 'k':
        text_add_char(generator->out, (char)('1' + below(generator, 4)));
        break;
    default:
        text_add_char(generator->out, letter);
        break;
    }
}

void put(struct generator *generator, unsigned depth, const char *pattern) {
    for (const char *at = pattern; *at; at++) {
        if (*at == '%') {
            put_part(generator, depth, *++at);
        } else {
            text_add_char(generator->out, *at);
        }
    }
}

static void generate_planner(struct generator *generator) {
    PUT_ONE_OF(generator, 0, "", "solve table\n", "solve search\n", "solve search\nbudget 3\n",
               "solve fast\n");
    PUT_ONE_OF(
        generator, 1,
        "goal g0 { when %c; want ready, stock >= 2 }\ngoal g1 { want site == mill, !busy }\n",
        "sticky 0.2\ngoal g0 { score %s; want busy }\ngoal g1(to: Site) { when %c; score %s; want "
        "site == to, ready }\n",
        "motive m0 { feeds g0 %s; feeds m1 %s }\nmotive m1 { feeds g0 0.3; feeds g1 %s }\ngoal g0 "
        "{ want stock == 3 }\ngoal g1 { want ready }\n");
    put(generator, 1,
        "step s0(to: Site) { needs site != to; gives site = to; cost %k; cooldown %d\n%h run %n }\n"
        "step s1 { needs site == field; gives stock += 1; cost %k\n%h run %n }\n"
        "step s2 { needs stock >= 1; gives ready, stock -= 1\n%h run %n }\n"
        "step s3 { gives busy; cost %k\n%h}\n"
        "step s4 { needs ready; gives !busy, !ready; cooldown %d\n%h run %n }\n");
}

static void generate_utility(struct generator *generator) {
    PUT_ONE_OF(generator, 0, "", "every %d\n", "pick near 0.2\n", "pick weighted\nevery %d\n",
               "sticky 0.1\n");
    put(generator, 1,
        "option o0 { when %c; score %s\n%h run %n }\n"
        "option o1(n: 1..2) { score %s * ramp(n, 0, 2); var kept: -5..5 = tilt + n\n%h run "
        "sequence { show(kept); %n } }\n"
        "option o2 { when %c; score %s\n%h run %n }\n");
}

static void generate_htn(struct generator *generator) {
    put(generator, 1,
        "task top {\nmethod { when %c; do fetch(%i), use }\nmethod { when %c; do go(site), use "
        "}\nmethod { do fetch(2), go(home) }\n}\n"
        "task fetch(n: 0..3) {\nmethod { when stock >= n }\nmethod { do go(field), take, fetch(n) "
        "}\n}\n"
        "step go(to: Site) { gives site = to\n%h run %n }\n"
        "step take { needs site == field; gives stock += 1\n%h run %n }\n"
        "step use { needs stock > 0; gives stock -= 1, fuel = fuel + stock\n%h run %n }\n");
}

static void generate_behavior(struct generator *generator, unsigned kind) {
    static const char *const kinds[] = {"machine", "tree", "planner", "utility", "htn"};
    generator->calls = 0;
    if (generator->behavior == 0) {
        text_format(generator->out, "%s main {\n", kinds[kind]);
    } else {
        text_format(generator->out, "%s b%u(p: -2..2) {\nvar own: 0..9 = p + fuel\n", kinds[kind],
                    generator->behavior);
    }
    if (kind == 0) {
        generate_machine(generator);
    } else if (kind == 1) {
        put(generator, 3, generator->behavior ? "show(own + p)\n%n\n" : "%n\n%n\n");
    } else if (kind == 2) {
        generate_planner(generator);
    } else if (kind == 3) {
        generate_utility(generator);
    } else {
        generate_htn(generator);
    }
    text_add(generator->out, "}\n");
}

void generate_agent(struct text *out, uint32_t seed) {
    struct generator generator = generator_new(out, seed);
    put(&generator, 0,
        "agent subject { inbox 2 }\nenum Site { home, field, mill }\n"
        "var ready: bool\nvar busy: bool = true\nvar fuel: 0..9 = 3\nvar tilt: -5..5\nvar stock: "
        "0..3\n"
        "var site: Site\nvar mood: score = 0.5\nvar wide: u32\nvar real: float\n"
        "sensor alarm: bool\nsensor noisy: bool\nsensor level: 0..10\nsensor heat: float\nsensor "
        "far(to: Site): -3..300\n"
        "let spare(n: 0..5) = fuel - n\n"
        "command show(value: i32)\ncommand mark(id: 1..4)\ncommand opened(id: u16)\ncommand "
        "closed(id: u16)\n"
        "command bump(by: -2..2) { tilt += by; mark(1) }\n"
        "action work\naction walk(to: Site) {\n%h}\naction lift(load: -2..2) {\nvar tries: 0..3 = "
        "fuel\n%h}\naction dig {\n%h}\n"
        "action nap(n: 0..3) {\n%h run wait n * 100ms }\n"
        "event e0\nevent e1\nevent e2\nevent hit(force: -2..300, is_hard: bool)\n");
    put(&generator, 0,
        one_in(&generator, 2) ? "on hit if is_hard { fuel -= force }\non e2 { %S }\n" : "");
    for (generator.behavior = 0; generator.behavior < GENERATOR_BEHAVIORS; generator.behavior++) {
        generate_behavior(&generator, generator.behavior ? below(&generator, 7) % 5 : seed % 5);
    }
}

void generate_stimulus(struct generator *generator) {
    if (one_in(generator, 2)) {
        PUT_ONE_OF(generator, 0, "tick", "tick 10ms", "tick 50ms", "tick 100ms",
                   "tick 100ms for 400ms", "tick 1s");
    } else if (one_in(generator, 40)) {
        PUT_ONE_OF(generator, 0, "start", "stop; tick; start", "draw %k, 0, %k", "tick 500h");
    } else if (one_in(generator, 2)) {
        PUT_ONE_OF(generator, 0, "send e0", "send e1", "send e2", "send hit(%k, true)",
                   "send hit(-2, false)", "post e0", "post hit(300, true)", "wait 30ms");
    } else {
        PUT_ONE_OF(generator, 0, "set alarm = true", "set alarm = false", "set noisy = true",
                   "set noisy = false", "set level = %k", "set far(mill) = %k", "set far = -3",
                   "set heat = %k.5", "set ready = true", "set ready = false", "set busy = false",
                   "set fuel = %k", "set stock = 0", "set work = success", "set work = running",
                   "set walk = success", "set walk(mill) = failure", "set lift = success",
                   "set lift = running", "set dig = failure", "set dig = success");
    }
    text_add(generator->out, "\n");
}
