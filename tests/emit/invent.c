/* Expands patterns at random. In one, @I stands for an integer, @U for one that cannot be negative,
 * @B for a bool, @S for a score, @F for a float and @E for a member; @N and @P for any literal and
 * for one that is not negative. */
#include "invent.h"

#include "check/check.h"
#include "dice.h"
#include "syntax/parse.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Each list has its leaves, and then its operations, with `#` between the choices. */
static const struct {
    char letter;
    const char *leaves, *operations;
} kinds[] = {
    {'I', "b#d#f#h#l#@U#@U#@N",
     "(@I + @I)#(@I - @I)#(@I * @I)#(@I / @I)#(@I % @I)#(-@I)#min(@I, @I)#max(@I, @I)#"
     "clamp(@I, @I, @I)#(@B ? @I : @I)#twice(@I)#@U#@U"},
    {'U', "a#c#e#g#i#j#k#@P",
     "(@U + @U)#(@U * @U)#(@U / @U)#(@U % @U)#(@U & @U)#(@U | @U)#(@U ^ @U)#(@U >> @U)#(@U << j)#"
     "(@U << 7)#(@U >> 3)#abs(@I)#wide(@I)#max(@I, 0)"},
    {'B', "p#q#(@I < @N)#(g <= 3)#(g == 100)#(g > 50)#(i != 40000)#(h >= -1)#(m == slow)",
     "(@I < @I)#(@I <= @I)#(@I > @I)#(@I >= @I)#(@I == @I)#(@I != @I)#(@B && @B)#(@B || @B)#!@B#"
     "(@B == @B)#(@B ? @B : @B)#(@F < @F)#(@F != @I)#(@S >= @S)#(@E == @E)#(@E != @E)"},
    {'S', "s#t#(s * 0.3)#(t * p)#(1 - s)",
     "(@S * @S)#(@S + @S)#(@S - @S)#min(@S, @S)#max(@S, 0.25)#(@B ? @S : @S)#ramp(@I, @I, @I)#"
     "ramp(@F, @F, 2.5)#ramp(@S, 0.2, 0.7)#curve(@I, -200, 0.9, 10, 0.1, 300000, 1)#"
     "curve(@F, -1.5, 0, 2.25, 1, 9, 0.5)#logistic(@I, @I, 40)#bell(@I, 5, 300)#bell(@F, 0.5, 3)#"
     "pow(@S, 2)#pow(@S, 0.4)"},
    {'F', "x#y#(x * 0.1)#(y - 3000000.5)",
     "(@F + @F)#(@F - @I)#(@F * @F)#(@F / @F)#(@I / @F)#(-@F)#abs(@F)#min(@F, @F)#max(@F, @I)#"
     "(@B ? @F : @I)"},
    {'E', "m#n#Mode.off#Mode.fast", "(@B ? @E : @E)"},
    {'C', "",
     "put_i(@I)#put_i(@I % 1000003)#put_u(@U % 4294967291)#put_u(@I)#put_n(@I)#put_n(@F)#"
     "put_u(@F)#put_b(@B)#put_b(@B)#put_s(@S)#put_s(@S)#put_f(@F)#put_f(@I)#put_e(@E)"},
};

int64_t invent_number(uint64_t *dice) {
    static const unsigned edges[] = {0, 0, 1, 2, 3, 4, 5, 7, 8, 15, 16, 31, 32};
    int64_t edge = INT64_C(1) << edges[roll(dice, COUNT_OF(edges))];
    int64_t number = roll(dice, 3) ? edge - 1 + roll(dice, 3) : roll(dice, (uint64_t)edge);
    return roll(dice, 3) ? number : -number;
}

static const char *any_choice(uint64_t *dice, const char *choices) {
    const char *chosen = choices;
    uint64_t seen = 1;
    for (const char *at = strchr(choices, '#'); at; at = strchr(at + 1, '#')) {
        if (roll(dice, ++seen) == 0) {
            chosen = at + 1;
        }
    }
    return chosen;
}

static void expand(uint64_t *dice, char letter, uint32_t depth, struct text *out) {
    if (letter == 'N' || letter == 'P') {
        int64_t number = invent_number(dice);
        text_format(out, "(%" PRId64 ")", letter == 'P' && number < 0 ? -number : number);
        return;
    }
    size_t kind = 0;
    while (kinds[kind].letter != letter) {
        kind++;
    }
    for (const char *at = any_choice(dice, depth ? kinds[kind].operations : kinds[kind].leaves);
         *at && *at != '#'; at++) {
        if (*at == '@') {
            expand(dice, *++at, depth ? depth - 1 : 0, out);
        } else {
            text_add_char(out, *at);
        }
    }
}

/* Some expressions are rightly refused, such as those that 64 bits do not hold. */
static bool is_accepted(const char *declarations, const char *statement) {
    struct arena arena = {0};
    struct diagnostics diagnostics = {.arena = &arena};
    const char *text = arena_format(&arena, "%son go { %s }\n", declarations, statement);
    struct syntax_program program = {0};
    struct syntax_file *file = syntax_parse(
        &arena, &diagnostics, source_from_text(&arena, "invented.ai", text, strlen(text)));
    if (file) {
        VECTOR_PUSH(&arena, &program.files, file);
        program.declarations = file->declarations;
    }
    bool is_fine = file && check_agent(&arena, &diagnostics, &program);
    arena_free(&arena);
    return is_fine;
}

const char *invent_agent(struct arena *arena, uint64_t *dice, int count) {
    const char *problem = NULL;
    const struct source *source = source_read(arena, INVENTED_AGENT, &problem);
    if (!source) {
        printf("%s\n", problem);
        exit(EXIT_FAILURE);
    }
    const char *declarations = source->text;
    struct text agent = {.arena = arena};
    text_format(&agent, "%son go {\n", declarations);
    for (int tries = 0, made = 0; made < count && tries < 3 * count; tries++) {
        struct text statement = {.arena = arena};
        expand(dice, 'C', 2 + roll(dice, 3), &statement);
        if (is_accepted(declarations, text_string(&statement))) {
            text_format(&agent, "  %s\n", text_string(&statement));
            made++;
        }
    }
    text_add(&agent, "}\n");
    return text_string(&agent);
}
