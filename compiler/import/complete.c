// Fits the translated files of a program together with its .ai files.
#include "import/guess.h"
#include "import/import.h"
#include "import/importer.h"
#include "syntax/build.h"

#include <string.h>

// Evidence passes through at least one more assignment in each round; real files need two or three.
enum { MAX_ROUNDS = 16 };

struct completion {
    struct arena *arena;
    struct syntax_program *program;
    struct map is_translated; // by declaration
};

static bool is_translated(const struct completion *completion, const struct syntax_item *item) {
    return map_get_address(&completion->is_translated, item) != NULL;
}

static bool is_behavior(const struct syntax_item *item) {
    return item->kind >= SYNTAX_MACHINE && item->kind <= SYNTAX_HTN;
}

// The key under which one declaration replaces another, or NULL.
static const char *replacement_key(struct arena *arena, const struct syntax_item *item) {
    if (item->kind == SYNTAX_AGENT) {
        return "the agent";
    }
    if (item->kind == SYNTAX_EVENT) {
        return arena_format(arena, "event %s", item->name.text);
    }
    return item->kind >= SYNTAX_CONST && item->kind <= SYNTAX_HTN ? item->name.text : NULL;
}

// Two translated files may well use one event or one var. Behaviors are never replaced, as that
// would drop a whole file.
static void drop_replaced(struct completion *completion) {
    struct arena *arena = completion->arena;
    struct map declared = {0};
    struct syntax_block kept = {0};
    FOR_EACH(struct syntax_item *, item, completion->program->declarations) {
        if (!is_translated(completion, item) && replacement_key(arena, item)) {
            map_put(arena, &declared, replacement_key(arena, item), item);
        }
    }
    FOR_EACH(struct syntax_item *, item, completion->program->declarations) {
        const char *key = replacement_key(arena, item);
        if (key && is_translated(completion, item) && item->kind < SYNTAX_MACHINE) {
            const struct syntax_item *other = map_get(&declared, key);
            if (other && (!is_translated(completion, other) ||
                          (other->kind == item->kind && !item->value && !item->type &&
                           !item->body.count && other->location.source != item->location.source))) {
                continue;
            }
            map_put(arena, &declared, key, item);
        }
        VECTOR_PUSH(arena, &kept, item);
    }
    completion->program->declarations = kept;
}

// The agent is named after the file that the user named, whichever file gives its sizes.
static void name_agent(struct completion *completion) {
    struct syntax_program *program = completion->program;
    const struct syntax_file *first = program->files.items[0];
    const struct location start = {first->source, 0, 0};
    struct syntax_item *agent = syntax_find(&program->declarations, SYNTAX_AGENT);
    if (agent ? !is_translated(completion, agent) ||
                    agent == syntax_find(&first->declarations, SYNTAX_AGENT)
              : !first->is_translated) {
        return;
    }
    if (!agent) {
        agent = syntax_add_item(completion->arena, &program->declarations, SYNTAX_AGENT, start);
    }
    agent->name = (struct syntax_name){import_agent_name(completion->arena, first->source), start};
}

// An imported machine is the root, `main`, while it is alone. Beside other behaviors it is named
// after its file, for them to run.
static void name_machines(struct completion *completion) {
    const struct syntax_program *program = completion->program;
    size_t behavior_count = 0;
    FOR_EACH(const struct syntax_item *, item, program->declarations) {
        behavior_count += is_behavior(item);
    }
    for (size_t i = 1; i < program->files.count; i++) {
        const struct syntax_file *file = program->files.items[i];
        size_t own_count = 0;
        FOR_EACH(const struct syntax_item *, item, file->declarations) {
            own_count += is_behavior(item);
        }
        FOR_EACH(struct syntax_item *, item, file->declarations) {
            if (file->is_translated && own_count < behavior_count && item->kind == SYNTAX_MACHINE &&
                strcmp(item->name.text, "main") == 0) {
                item->name.text = import_behavior_name(completion->arena, file->source);
            }
        }
    }
}

static void walk(const struct completion *completion, struct guesser *guesser) {
    guesser->has_learnt = false;
    FOR_EACH(struct syntax_item *, item, completion->program->declarations) {
        if (is_translated(completion, item)) {
            guess_from(guesser, item);
        }
    }
}

static void declare_implied(struct completion *completion, struct diagnostics *diagnostics) {
    struct syntax_block *declarations = &completion->program->declarations;
    struct guesser guesser = {
        .arena = completion->arena, .diagnostics = diagnostics, .has_learnt = true};
    FOR_EACH(struct syntax_item *, item, *declarations) {
        guess_declare(&guesser, item);
    }
    for (int round = 0; round < MAX_ROUNDS && guesser.has_learnt; round++) {
        walk(completion, &guesser);
    }
    guess_settle(&guesser);
    guesser.converts = true;
    guesser.untyped = (struct syntax_block){0};
    walk(completion, &guesser);
    // A name that has become an enum's member is declared anew wherever it is used as anything
    // else.
    guess_settle(&guesser);
    FOR_EACH(struct syntax_item *, item, guesser.implied) {
        if (item->kind != SYNTAX_MEMBER) {
            VECTOR_PUSH(completion->arena, declarations, item);
        }
    }
}

// Orders the declarations as one would write them: by kind, with the behaviors last.
static void sort_by_kind(struct completion *completion) {
    struct syntax_block sorted = {0};
    for (enum syntax_kind kind = SYNTAX_AGENT; kind <= SYNTAX_MACHINE; kind++) {
        FOR_EACH(struct syntax_item *, item, completion->program->declarations) {
            if (item->kind == kind || (item->kind > kind && kind == SYNTAX_MACHINE)) {
                VECTOR_PUSH(completion->arena, &sorted, item);
            }
        }
    }
    completion->program->declarations = sorted;
}

void import_complete(struct arena *arena, struct diagnostics *diagnostics,
                     struct syntax_program *program) {
    struct completion completion = {.arena = arena, .program = program};
    FOR_EACH(const struct syntax_file *, file, program->files) {
        if (file->is_translated) {
            FOR_EACH(const struct syntax_item *, item, file->declarations) {
                map_put_address(arena, &completion.is_translated, item, item);
            }
        }
    }
    if (!completion.is_translated.count) {
        return;
    }
    drop_replaced(&completion);
    name_agent(&completion);
    name_machines(&completion);
    declare_implied(&completion, diagnostics);
    if (program->files.items[0]->is_translated) {
        sort_by_kind(&completion);
    }
}
