// The first pass: enters every top-level name, and gives the agent an empty shell for each.
#include "check/limits.h"
#include "check/names.h"

static void add_member(struct checker *checker, struct symbol *symbol,
                       const struct syntax_item *item) {
    struct names *names = checker->names;
    struct enumeration *enumeration = symbol->enumeration;
    const char *qualified =
        arena_format(checker->arena, "%s.%s", enumeration->declared.name, item->name.text);
    const struct member *first = map_get(&names->qualified_members, qualified);
    if (first != NULL) {
        report_duplicate(checker, "member", item->name,
                         enumeration->members.items[first->number].location);
        return;
    }
    struct member *member = ARENA_NEW(checker->arena, struct member);
    *member = (struct member){.enumeration = symbol,
                              .number = enumeration->members.count,
                              .other = map_get(&names->members, item->name.text)};
    map_put(checker->arena, &names->qualified_members, qualified, member);
    map_put(checker->arena, &names->members, item->name.text, member);
    VECTOR_PUSH(checker->arena, &enumeration->members, declared_by(item));
}

static void declare_enum(struct checker *checker, struct symbol *symbol) {
    const struct syntax_item *item = symbol->item;
    symbol->enumeration = ARENA_NEW(checker->arena, struct enumeration);
    symbol->enumeration->declared = declared_by(item);
    VECTOR_PUSH(checker->arena, &checker->agent->enumerations, symbol->enumeration);
    FOR_EACH(const struct syntax_item *, member, item->body) {
        add_member(checker, symbol, member);
    }
    if (is_builtin_type(item->name.text)) {
        report_error(checker->diagnostics, item->name.location, "'%s' is a type already",
                     item->name.text);
        report_help(checker->diagnostics, "give the enum another name");
    } else if (item->body.count == 0 || item->body.count > CHECK_MAX_MEMBERS) {
        report_error(checker->diagnostics, item->name.location, "enum '%s' has %zu members",
                     item->name.text, item->body.count);
        report_help(checker->diagnostics, "give it from 1 to %d", CHECK_MAX_MEMBERS);
        symbol->status = SYMBOL_FAILED;
    }
}

static void declare_constant(struct checker *checker, struct symbol *symbol) {
    symbol->constant = ARENA_NEW(checker->arena, struct constant);
    symbol->constant->declared = declared_by(symbol->item);
    VECTOR_PUSH(checker->arena, &checker->agent->constants, symbol->constant);
}

static void declare_var(struct checker *checker, struct symbol *symbol) {
    symbol->variable = ARENA_NEW(checker->arena, struct variable);
    *symbol->variable = (struct variable){.declared = declared_by(symbol->item),
                                          .kind = VARIABLE_GLOBAL,
                                          .index = checker->agent->globals.count};
    VECTOR_PUSH(checker->arena, &checker->agent->globals, symbol->variable);
}

static void declare_callable(struct checker *checker, struct symbol *symbol,
                             enum callable_kind kind) {
    symbol->callable = ARENA_NEW(checker->arena, struct callable);
    *symbol->callable = (struct callable){.declared = declared_by(symbol->item),
                                          .kind = kind,
                                          .index = checker->agent->callables.count};
    VECTOR_PUSH(checker->arena, &checker->agent->callables, symbol->callable);
}

static void declare_event(struct checker *checker, struct symbol *symbol) {
    symbol->event = ARENA_NEW(checker->arena, struct event);
    *symbol->event = (struct event){.declared = declared_by(symbol->item),
                                    .index = checker->agent->events.count};
    VECTOR_PUSH(checker->arena, &checker->agent->events, symbol->event);
    if (symbol->event->index == CHECK_MAX_EVENTS) {
        report_error(checker->diagnostics, symbol->item->name.location, "more than %d events",
                     CHECK_MAX_EVENTS);
        report_help(checker->diagnostics, "merge similar ones into an event with a parameter");
    }
}

static void declare_behavior(struct checker *checker, struct symbol *symbol,
                             enum behavior_kind kind) {
    symbol->behavior = ARENA_NEW(checker->arena, struct behavior);
    *symbol->behavior = (struct behavior){.declared = declared_by(symbol->item),
                                          .kind = kind,
                                          .index = checker->agent->behaviors.count};
    VECTOR_PUSH(checker->arena, &checker->agent->behaviors, symbol->behavior);
    if (kind == BEHAVIOR_MACHINE) {
        declare_machine(checker, symbol->behavior, symbol->item);
    }
}

static void make_shell(struct checker *checker, struct symbol *symbol) {
    static const enum callable_kind callables[] = {[SYNTAX_LET] = CALLABLE_LET,
                                                   [SYNTAX_SENSOR] = CALLABLE_SENSOR,
                                                   [SYNTAX_COMMAND] = CALLABLE_COMMAND,
                                                   [SYNTAX_ACTION] = CALLABLE_ACTION};
    static const enum behavior_kind behaviors[] = {[SYNTAX_MACHINE] = BEHAVIOR_MACHINE,
                                                   [SYNTAX_TREE] = BEHAVIOR_TREE,
                                                   [SYNTAX_PLANNER] = BEHAVIOR_PLANNER,
                                                   [SYNTAX_UTILITY] = BEHAVIOR_UTILITY,
                                                   [SYNTAX_HTN] = BEHAVIOR_HTN};
    enum syntax_kind kind = symbol->item->kind;
    if (kind == SYNTAX_CONST) {
        declare_constant(checker, symbol);
    } else if (kind == SYNTAX_ENUM) {
        declare_enum(checker, symbol);
    } else if (kind == SYNTAX_VAR) {
        declare_var(checker, symbol);
    } else if (kind == SYNTAX_EVENT) {
        declare_event(checker, symbol);
    } else if (symbol_is_behavior(symbol)) {
        declare_behavior(checker, symbol, behaviors[kind]);
    } else {
        declare_callable(checker, symbol, callables[kind]);
    }
}

static void declare(struct checker *checker, const struct syntax_item *item) {
    struct names *names = checker->names;
    bool is_event = item->kind == SYNTAX_EVENT;
    struct map *space = is_event ? &names->events : &names->by_name;
    const struct symbol *first = map_get(space, item->name.text);
    if (first != NULL) {
        report_duplicate(checker, first->item->kind == item->kind ? symbol_noun(first) : "name",
                         item->name, first->item->name.location);
        if (!is_event) {
            map_put(checker->arena, &names->duplicated, item->name.text, item);
            names->has_gaps = true;
        }
        return;
    }
    struct symbol *symbol = ARENA_NEW(checker->arena, struct symbol);
    symbol->item = item;
    map_put(checker->arena, space, item->name.text, symbol);
    VECTOR_PUSH(checker->arena, &names->symbols, symbol);
    measure_text(checker, symbol);
    make_shell(checker, symbol);
}

void declare_names(struct checker *checker, const struct syntax_program *program) {
    FOR_EACH(const struct syntax_item *, item, program->declarations) {
        if (item->kind >= SYNTAX_CONST && item->kind <= SYNTAX_HTN &&
            item->kind != SYNTAX_HANDLER) {
            declare(checker, item);
        }
    }
}
