// Draws planners, writes them as text, and solves them by brute force.
#include "domains.h"

#include "check/check.h"
#include "support/text.h"
#include "syntax/load.h"

#include <stdlib.h>
#include <string.h>

static int draw(uint32_t *seed, int count) {
    *seed = (*seed * 1664525U) + 1013904223U;
    return (int)((*seed >> 16) % (uint32_t)count);
}

static struct lines draw_lines(uint32_t *seed, const struct domain *domain, int least, int ops) {
    struct lines lines = {.count = least + draw(seed, MOST_LINES + 1 - least)};
    for (int i = 0; i < lines.count; i++) {
        struct line *line = &lines.items[i];
        line->property = draw(seed, PROPERTIES);
        line->op = draw(seed, ops);
        if (line->property >= ENUM_PROPERTY) {
            line->op = ops == RELATIONS ? EQUAL + (line->op % 2) : SET;
        }
        line->constant = domain->low[line->property] + draw(seed, domain->size[line->property]);
        // Neither a condition that always holds, nor one that never does.
        line->constant += ops == RELATIONS && line->op <= AT_LEAST &&
                          line->constant == domain->low[line->property];
    }
    return lines;
}

struct domain draw_domain(uint32_t seed) {
    struct domain domain = {.step_count = 8 + draw(&seed, MOST_STEPS - 7), .world_count = 1};
    for (int i = 0; i < PROPERTIES; i++) {
        domain.low[i] = i < ENUM_PROPERTY ? draw(&seed, 4) - 2 : 0;
        domain.size[i] =
            i < ENUM_PROPERTY ? 2 + draw(&seed, i < 2 ? 6 : 1) : 2 + (i == ENUM_PROPERTY);
        domain.world_count *= domain.size[i];
    }
    domain.want = draw_lines(&seed, &domain, 2, RELATIONS);
    for (int i = 0; i < domain.step_count; i++) {
        domain.needs[i] = draw_lines(&seed, &domain, 0, RELATIONS);
        domain.gives[i] = draw_lines(&seed, &domain, 1, CHANGES);
        domain.cost[i] = 1 + draw(&seed, 4);
    }
    return domain;
}

static const char *write_constant(struct arena *arena, struct line line) {
    if (line.property == BOOL_PROPERTY) {
        return line.constant ? "true" : "false";
    }
    return arena_format(arena, line.property == ENUM_PROPERTY ? "m%d" : "%d", line.constant);
}

// Every other condition on an integer goes through lets, which turn it round.
static void write_conditions(struct text *text, const char *keyword, struct lines lines) {
    static const char *const ops[] = {"<", ">=", "==", "!="};
    static const char *const mirrored[] = {">", "<=", "==", "!="};
    for (int i = 0; i < lines.count; i++) {
        struct line line = lines.items[i];
        if (i % 2 == 0 || line.property >= ENUM_PROPERTY) {
            text_format(text, "%s p%d %s %s\n", keyword, line.property, ops[line.op],
                        write_constant(text->arena, line));
        } else {
            text_format(text, "%s short%d(%d) %s 0\n", keyword, line.property, line.constant,
                        mirrored[line.op]);
        }
    }
}

const char *write_domain(struct arena *arena, const struct domain *domain, const char *lines) {
    static const char *const changes[] = {"=", "+=", "-="};
    struct text text = {.arena = arena};
    for (int i = 0; i < ENUM_PROPERTY; i++) {
        text_format(&text, "sensor p%d: %d..%d\nlet short%d(of: i8) = of - p%d\n", i,
                    domain->low[i], domain->low[i] + domain->size[i] - 1, i, i);
    }
    text_add(&text, "enum Member { m0, m1, m2 }\nsensor p4: Member\nsensor p5: bool\n");
    text_format(&text, "command did(step: u8)\nplanner main {\n%s\ngoal wanted {\n", lines);
    write_conditions(&text, "want", domain->want);
    // Something gives each property, so that the lets are expanded.
    text_add(&text, "}\nstep never { needs false; gives p0 = 0, p1 = 0, p2 = 0, p3 = 0 }\n");
    for (int i = 0; i < domain->step_count; i++) {
        text_format(&text, "step s%d {\nrun did(%d)\ncost %d\n%s", i, i, domain->cost[i],
                    i < COOLING_STEPS ? "cooldown 1s\n" : "");
        write_conditions(&text, "needs", domain->needs[i]);
        for (int j = 0; j < domain->gives[i].count; j++) {
            struct line line = domain->gives[i].items[j];
            text_format(&text, "gives p%d %s %s\n", line.property, changes[line.op],
                        write_constant(arena, line));
        }
        text_add(&text, "}\n");
    }
    text_add(&text, "}\n");
    return text_string(&text);
}

const struct agent *agent_of(struct arena *arena, const char *text) {
    struct diagnostics diagnostics = {.arena = arena};
    struct syntax_loader loader = {.arena = arena, .diagnostics = &diagnostics};
    const struct syntax_program *program =
        syntax_load_source(&loader, source_from_text(arena, "drawn.ai", text, strlen(text)));
    const struct agent *agent = program ? check_agent(arena, &diagnostics, program) : NULL;
    if (!agent) {
        diagnostics_print(&diagnostics, stderr);
        abort();
    }
    return agent;
}

// Brute force.

struct situation world_numbered(const struct domain *domain, int number, unsigned cooling) {
    struct situation world = {.cooling = cooling};
    for (int i = 0; i < PROPERTIES; i++) {
        world.values[i] = domain->low[i] + (number % domain->size[i]);
        number /= domain->size[i];
    }
    return world;
}

static bool all_hold(struct lines lines, const struct situation *world) {
    for (int i = 0; i < lines.count; i++) {
        struct line line = lines.items[i];
        int value = world->values[line.property];
        bool holds = line.op <= AT_LEAST ? value < line.constant : value == line.constant;
        if (holds != (line.op == LESS || line.op == EQUAL)) {
            return false;
        }
    }
    return true;
}

int successor(const struct domain *domain, struct situation world, int step) {
    if ((world.cooling >> step) & 1U || !all_hold(domain->needs[step], &world)) {
        return -1;
    }
    for (int i = 0; i < domain->gives[step].count; i++) {
        struct line line = domain->gives[step].items[i];
        int *value = &world.values[line.property];
        int low = domain->low[line.property];
        int high = low + domain->size[line.property] - 1;
        *value = (line.op == SET ? 0 : *value) + (line.op == SUBTRACT ? -1 : 1) * line.constant;
        *value = *value < low ? low : *value;
        *value = *value > high ? high : *value;
    }
    int number = 0;
    for (int i = PROPERTIES; i-- > 0;) {
        number = (number * domain->size[i]) + world.values[i] - domain->low[i];
    }
    return number;
}

static bool improve(const struct domain *domain, struct best *best, int number, unsigned cooling) {
    struct situation world = world_numbered(domain, number, cooling);
    struct best found = {all_hold(domain->want, &world) ? 0 : NO_COST, -1};
    for (int step = 0; step < domain->step_count; step++) {
        int next = successor(domain, world, step);
        if (next >= 0 && best[next].cost + domain->cost[step] < found.cost) {
            found = (struct best){best[next].cost + domain->cost[step], step};
        }
    }
    bool has_improved = found.cost < best[number].cost;
    best[number] = found;
    return has_improved;
}

const struct best *brute_force(struct arena *arena, const struct domain *domain, unsigned cooling) {
    struct best *best = ARENA_ARRAY(arena, struct best, (size_t)domain->world_count);
    for (int i = 0; i < domain->world_count; i++) {
        best[i].cost = NO_COST;
    }
    for (bool has_improved = true; has_improved;) {
        has_improved = false;
        for (int i = 0; i < domain->world_count; i++) {
            has_improved |= improve(domain, best, i, cooling);
        }
    }
    return best;
}
