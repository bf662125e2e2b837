// Trees that are built by hand, as an importer's are, print as text that parses to the same tree.
#include "fixture.h"
#include "syntax/build.h"

static const struct location nowhere;

static struct syntax_expr *random_expr(struct arena *arena, uint32_t *seed, int depth) {
    if (!depth || draw(seed, 6) == 0) {
        const int64_t value = (int64_t)draw(seed, 9) * 30000 - 60000;
        if (draw(seed, 3) == 0) {
            return syntax_new_real(arena, (double)value / 7e6, nowhere);
        }
        return syntax_new_literal(arena, draw(seed, 2) ? SYNTAX_EXPR_INTEGER : SYNTAX_EXPR_DURATION,
                                  value, nowhere);
    }
    const enum syntax_operator op = (enum syntax_operator)draw(seed, SYNTAX_OP_NEGATE + 1);
    struct syntax_expr *first = random_expr(arena, seed, depth - 1);
    if (op >= SYNTAX_OP_NOT) {
        return syntax_new_unary(arena, op, first, nowhere);
    }
    struct syntax_expr *second = random_expr(arena, seed, depth - 1);
    if (op == SYNTAX_OP_NONE) {
        return syntax_new_conditional(arena, first, second, random_expr(arena, seed, depth - 1));
    }
    return syntax_new_binary(arena, op, first, second);
}

static void assert_same_expr(const struct syntax_expr *a, const struct syntax_expr *b) {
    assert_true(a->kind == b->kind && a->op == b->op && a->integer == b->integer &&
                a->real == b->real);
    for (size_t i = 0; i < a->operands.count; i++) {
        assert_same_expr(a->operands.items[i], b->operands.items[i]);
    }
}

static void expressions_get_the_parentheses_they_need(void **state) {
    uint32_t seed = 1;
    for (int round = 0; round < 500; round++) {
        struct syntax_block block = {0};
        struct syntax_item *item = syntax_add_item(*state, &block, SYNTAX_CONST, nowhere);
        item->name.text = "a";
        item->value = random_expr(*state, &seed, 4);
        const char *text = printed(*state, &block);
        assert_same_expr(item->value, parsed(*state, text)->declarations.items[0]->value);
        assert_string_equal(formatted(*state, text), text);
    }
}

// As the printer has its own table of precedence, this pins the grammar's to C's.
static void operators_bind_as_in_c(void **state) {
    const struct syntax_expr *expr =
        parsed(*state, "let a = a ? a : a || a && a | a ^ a & a == a < a << a + a * -a")
            ->declarations.items[0]
            ->value;
    struct text order = {.arena = *state};
    for (; expr->operands.count; expr = expr->operands.items[expr->operands.count - 1]) {
        text_format(&order, "%s ", syntax_operator_text(expr->op));
    }
    assert_string_equal(text_string(&order), " || && | ^ & == < << + * - ");
    expr = parsed(*state, "let a = a - b - c")->declarations.items[0]->value;
    assert_string_equal(syntax_expr_text(*state, expr->operands.items[0]), "a - b");
}

static void any_text_stays_text(void **state) {
    struct syntax_block block = {0};
    struct syntax_item *command = syntax_add_item(*state, &block, SYNTAX_COMMAND, nowhere);
    command->name.text = "say";
    command->string.text = "puts(\"a\\n\")\\";
    command->doc = "/ one\r\nevent two\r*/ three";
    const struct syntax_block again = parsed(*state, printed(*state, &block))->declarations;
    assert_int_equal(again.count, 1);
    assert_string_equal(again.items[0]->string.text, command->string.text);
    assert_string_equal(again.items[0]->doc, "/ one\nevent two\n*/ three");
}

static void printed_trees_are_formatted_already(void **state) {
    const char *text =
        printed(*state, &parsed(*state, read_case(*state, "everything.ai"))->declarations);
    assert_string_equal(formatted(*state, text), text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(expressions_get_the_parentheses_they_need),
        TEST(operators_bind_as_in_c),
        TEST(any_text_stays_text),
        TEST(printed_trees_are_formatted_already),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
