// Turns steps and methods into rules, whose conditions and effects are code on the imagined world
// and on the frame. aic_htn_columns.h describes the layout.
#include "lower/htn/rules.h"
#include "aic_htn_columns.h"
#include "lower/htn/world.h"

struct rule_writer {
    struct lowering *lowering;
    const struct site *site;
    const struct htn *htn;
    struct imagined_world *world;
    struct table *rules, *subtasks;
    const struct symbol **numbers; // of each task's first rule, by its index
    size_t argument_count;         // the most of any task or step
    struct slot *frame;            // it grows to what the effects save in it
    uint32_t greatest;             // that a cell must hold
};

static void cell_must_hold(struct rule_writer *writer, size_t value) {
    writer->greatest = value > writer->greatest ? (uint32_t)value : writer->greatest;
}

static const struct expr *cell_of(struct lowering *lowering, const struct slot *slot, size_t cell,
                                  struct type type) {
    return expr_element(lowering, slot,
                        expr_integer(lowering->arena, (struct location){0}, (int64_t)cell), type);
}

static const struct bindings *bind_cells(struct lowering *lowering, const struct site *site,
                                         struct variables parameters, const struct slot *slot,
                                         size_t first) {
    const struct bindings *bindings = site->bindings;
    FOR_EACH(const struct variable *, parameter, parameters) {
        bindings = bind_variable(lowering, bindings, parameter,
                                 cell_of(lowering, slot, first++, parameter->type));
    }
    return bindings;
}

const struct bindings *bind_running_step(struct lowering *lowering, const struct site *site,
                                         const struct htn_place *place,
                                         const struct htn_task *step) {
    return bind_cells(lowering, site, step->parameters, place->state, AIC_HTN_CURRENT + 1);
}

static const struct bindings *bind_frame(const struct rule_writer *writer,
                                         const struct htn_task *task) {
    return bind_cells(writer->lowering, writer->site, task->parameters, writer->frame,
                      AIC_FRAME_ARGUMENTS);
}

static const struct expr *imagined(const struct rule_writer *writer,
                                   const struct bindings *bindings, const struct expr *expr) {
    return bind_expr(writer->lowering, bindings, imagine(writer->world, expr));
}

// The code of one step's `gives`.
struct effects {
    struct block apply, undo;
    size_t cells; // of the frame that are taken
};

// Saves `value` in the frame, and answers where.
static const struct expr *save(struct rule_writer *writer, struct effects *effects,
                               const struct expr *value) {
    struct arena *arena = writer->lowering->arena;
    const struct expr *cell =
        cell_of(writer->lowering, writer->frame, effects->cells++, value->type);
    cell_must_hold(writer, type_greatest_bits(value->type));
    if (effects->cells > writer->frame->count) {
        writer->frame->count = (uint32_t)effects->cells;
    }
    VECTOR_PUSH(arena, &effects->apply, statement_assign(arena, value->location, cell, value));
    return cell;
}

// Whether the arguments of a property are sure to be the same when its effect is undone.
static bool has_steady_arguments(const struct expr *property) {
    FOR_EACH(const struct expr *, argument, property->operands) {
        if (argument->kind != EXPR_CONSTANT &&
            (argument->kind != EXPR_VARIABLE || argument->variable->kind != VARIABLE_PARAMETER)) {
            return false;
        }
    }
    return true;
}

static void add_effect(struct rule_writer *writer, const struct bindings *bindings,
                       const struct htn_effect *effect, struct effects *effects) {
    struct arena *arena = writer->lowering->arena;
    const struct expr *target = imagined(writer, bindings, effect->target);
    if (target->kind != EXPR_SLOT) {
        return; // a let that is constant for these arguments
    }
    if (target->operands.count > 0 && !has_steady_arguments(effect->target)) {
        target = expr_element(writer->lowering, target->slot,
                              save(writer, effects, target->operands.items[0]), target->type);
    }
    const struct expr *old = save(writer, effects, target);
    const struct expr *value = imagined(writer, bindings, effect->value);
    VECTOR_PUSH(arena, &effects->apply, statement_assign(arena, effect->location, target, value));
    VECTOR_PUSH(arena, &effects->undo, statement_assign(arena, effect->location, target, old));
}

static void note_rule(const struct rule_writer *writer, const struct htn_task *task,
                      const struct htn_method *method) {
    struct arena *arena = writer->lowering->arena;
    struct htn_rule *rule = ARENA_NEW(arena, struct htn_rule);
    *rule = (struct htn_rule){task, method};
    const char *name = task->declared.name;
    table_note(writer->lowering, writer->rules,
               (method ? method->declared : task->declared).location,
               method ? arena_format(arena, "%s.%s", name, method->declared.name) : name);
    table_note_subject(writer->rules, rule);
}

static void add_step(struct rule_writer *writer, const struct htn_task *step) {
    struct lowering *lowering = writer->lowering;
    const struct bindings *bindings = bind_frame(writer, step);
    struct effects effects = {.cells = AIC_FRAME_ARGUMENTS + step->parameters.count};
    FOR_EACH(struct htn_effect, effect, step->gives) {
        if (imagined_effect_matters(writer->world, &effect)) {
            add_effect(writer, bindings, &effect, &effects);
        }
    }
    struct block undo = {0};
    for (size_t i = effects.undo.count; i-- > 0;) {
        VECTOR_PUSH(lowering->arena, &undo, effects.undo.items[i]);
    }
    note_rule(writer, step, NULL);
    TABLE_ADD(lowering, writer->rules,
              cell_code(code_condition(lowering, imagined(writer, bindings, step->needs))),
              cell_code(code_effect(lowering, effects.apply)),
              cell_code(code_effect(lowering, undo)), cell_symbol(writer->numbers[step->index]),
              cell_number(0), cell_number(0), cell_number(0));
}

static void add_subtask(struct rule_writer *writer, const struct bindings *bindings,
                        struct htn_subtask subtask) {
    struct lowering *lowering = writer->lowering;
    table_note(lowering, writer->subtasks, subtask.location, NULL);
    TABLE_ADD(lowering, writer->subtasks, cell_symbol(writer->numbers[subtask.task->index]));
    for (size_t i = 0; i < writer->argument_count; i++) {
        const struct expr *argument =
            i < subtask.arguments.count ? subtask.arguments.items[i] : NULL;
        TABLE_ADD(lowering, writer->subtasks,
                  cell_code(code_value(lowering, imagined(writer, bindings, argument))));
    }
}

// As the root, a task's conditions are on the real world, so no copy is made unless one holds.
static void add_methods(struct rule_writer *writer, const struct htn_task *task, bool is_root) {
    struct lowering *lowering = writer->lowering;
    const struct bindings *bindings = bind_frame(writer, task);
    for (size_t i = 0; i < task->methods.count; i++) {
        const struct htn_method *method = &task->methods.items[i];
        const struct expr *when = is_root ? bind_expr(lowering, bindings, method->when)
                                          : imagined(writer, bindings, method->when);
        note_rule(writer, task, method);
        TABLE_ADD(lowering, writer->rules, cell_code(code_condition(lowering, when)),
                  cell_number(0), cell_number(0), cell_symbol(writer->numbers[task->index]),
                  cell_number(!is_root && i + 1 < task->methods.count),
                  cell_number(table_row_count(writer->subtasks)),
                  cell_number(method->subtasks.count));
        FOR_EACH(struct htn_subtask, subtask, method->subtasks) {
            add_subtask(writer, bindings, subtask);
        }
    }
}

// Numbers the steps, or the tasks, that some `do` calls. Answers the next free number.
static size_t number_called(struct rule_writer *writer, bool are_steps, size_t next) {
    struct lowering *lowering = writer->lowering;
    FOR_EACH(const struct htn_task *, task, writer->htn->tasks) {
        if (!task->is_called || task->is_step != are_steps) {
            continue;
        }
        const char *name =
            arena_format(lowering->arena, "rule %s %s", writer->site->name, task->declared.name);
        writer->numbers[task->index] = symbol_new(lowering, name, next);
        next += are_steps ? 1 : task->methods.count;
        if (task->parameters.count > writer->argument_count) {
            writer->argument_count = task->parameters.count;
        }
        FOR_EACH(const struct variable *, parameter, task->parameters) {
            cell_must_hold(writer, type_greatest_bits(parameter->type));
        }
    }
    return next;
}

static struct slot *cells_new(const struct rule_writer *writer, struct storage *storage,
                              size_t count, const char *what) {
    struct lowering *lowering = writer->lowering;
    return slot_new(lowering, storage, bank_to_hold(writer->greatest), count,
                    arena_format(lowering->arena, "%s %s", writer->site->name, what));
}

static void add_place(struct rule_writer *writer, struct storage *scratch, size_t first_step,
                      struct htn_place *place) {
    struct lowering *lowering = writer->lowering;
    const struct htn *htn = writer->htn;
    struct storage *storage = writer->site->storage;
    size_t call_size = 1 + writer->argument_count;
    size_t root = first_step + place->steps.count;
    place->state = cells_new(writer, storage, AIC_HTN_CURRENT + call_size, "state");
    // No slot may be empty, though all the methods may be.
    size_t spare = htn->room.steps == 0;
    const struct slot *plan =
        cells_new(writer, storage, (htn->room.steps + spare) * call_size, "plan");
    const struct slot *agenda =
        cells_new(writer, scratch, (htn->room.waiting + spare) * call_size, "agenda");
    const struct slot *log =
        cells_new(writer, scratch, (htn->room.logged + spare) * writer->frame->count, "log");

    struct table *table = LOWER_TABLE(
        lowering, "htns", "Each place that runs an HTN: its rules, and its memory.",
        COLUMN(AIC_HTN_FIRST_STEP, "first_step"), COLUMN(AIC_HTN_ROOT, "root"),
        COLUMN(AIC_HTN_ROOT_END, "root_end"), COLUMN(AIC_HTN_IMAGINE, "imagine"),
        COLUMN(AIC_HTN_LIMIT, "limit"), COLUMN(AIC_HTN_BANK, "bank"),
        COLUMN(AIC_HTN_CALL_SIZE, "call_size"), COLUMN(AIC_HTN_FRAME_SIZE, "frame_size"),
        COLUMN(AIC_HTN_STATE, "state"), COLUMN(AIC_HTN_PLAN, "plan"),
        COLUMN(AIC_HTN_PLAN_SIZE, "plan_size"), COLUMN(AIC_HTN_FRAME, "frame"),
        COLUMN(AIC_HTN_AGENDA, "agenda"), COLUMN(AIC_HTN_AGENDA_SIZE, "agenda_size"),
        COLUMN(AIC_HTN_LOG, "log"), COLUMN(AIC_HTN_LOG_SIZE, "log_size"));
    table_note(lowering, table, lowering->behavior->declared.location, writer->site->name);
    place->number = cell_number(
        TABLE_ADD(lowering, table, cell_number(first_step), cell_number(root),
                  cell_number(root + htn->root->methods.count),
                  cell_code(code_effect(lowering, imagined_world_reset(writer->world))),
                  cell_number(htn->limit), cell_number(writer->frame->bank), cell_number(call_size),
                  cell_number(writer->frame->count), cell_slot(place->state), cell_slot(plan),
                  cell_number(htn->room.steps), cell_slot(writer->frame), cell_slot(agenda),
                  cell_number(htn->room.waiting), cell_slot(log), cell_number(htn->room.logged)));
}

struct htn_place lower_htn_rules(struct lowering *lowering, const struct site *site,
                                 const struct htn *htn) {
    struct storage *scratch = storage_together(lowering, lowering->scratch);
    struct rule_writer writer = {
        .lowering = lowering,
        .site = site,
        .htn = htn,
        .world = imagined_world_new(lowering, site, htn, scratch),
        .numbers = ARENA_ARRAY(lowering->arena, const struct symbol *, htn->tasks.count)};
    writer.rules =
        LOWER_TABLE(lowering, "htn_rules", "The steps and methods of the HTNs.",
                    COLUMN(AIC_RULE_CONDITION, "condition"), COLUMN(AIC_RULE_EFFECT, "effect"),
                    COLUMN(AIC_RULE_UNDO, "undo"), COLUMN(AIC_RULE_TASK, "task"),
                    COLUMN(AIC_RULE_HAS_NEXT, "has_next"), COLUMN(AIC_RULE_SUBTASKS, "subtasks"),
                    COLUMN(AIC_RULE_SUBTASK_COUNT, "subtask_count"));
    writer.subtasks = LOWER_TABLE(lowering, "htn_subtasks",
                                  "What each method does: a rule, then its arguments' values.",
                                  COLUMN(AIC_SUBTASK_CELLS, "cell"));

    size_t first_step = table_row_count(writer.rules);
    size_t root = number_called(&writer, true, first_step);
    cell_must_hold(&writer, number_called(&writer, false, root + htn->root->methods.count));
    cell_must_hold(&writer, htn->room.steps);
    cell_must_hold(&writer, htn->room.waiting);
    writer.frame =
        cells_new(&writer, scratch, AIC_FRAME_ARGUMENTS + writer.argument_count, "frame");

    struct htn_place place = {0};
    FOR_EACH(const struct htn_task *, task, htn->tasks) {
        if (task->is_called && task->is_step) {
            VECTOR_PUSH(lowering->arena, &place.steps, task);
            add_step(&writer, task);
        }
    }
    add_methods(&writer, htn->root, true);
    FOR_EACH(const struct htn_task *, task, htn->tasks) {
        if (task->is_called && !task->is_step) {
            add_methods(&writer, task, false);
        }
    }
    writer.frame->bank = bank_to_hold(writer.greatest);
    add_place(&writer, scratch, first_step, &place);
    return place;
}
