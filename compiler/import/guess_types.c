// Turns the evidence about each untyped name into a type, and says so.
#include "import/guess.h"
#include "syntax/build.h"
#include "syntax/print.h"

#include <ctype.h>
#include <string.h>

// The names that share a guess of which nothing is known. Those that look like constants may be
// the members of an enum, whose values the others hold.
struct family {
    struct syntax_block constants, holders;
};

static bool looks_constant(const struct guesser *guesser, const struct syntax_item *item) {
    for (const char *at = item->name.text; *at; at++) {
        if (islower((unsigned char)*at)) {
            return false;
        }
    }
    return item->kind == SYNTAX_SENSOR && !item->params.count &&
           map_get_address(&guesser->is_implied, item);
}

static const char *unused_name(struct guesser *guesser, const char *name) {
    while (map_get(&guesser->values, name) || map_get(&guesser->members, name)) {
        name = arena_format(guesser->arena, "%s_", name);
    }
    return name;
}

// "game_mode" gives "GameModeValue".
static const char *enum_name(struct guesser *guesser, const struct syntax_item *holder) {
    const struct syntax_item *owner = map_get_address(&guesser->owners, holder);
    struct text name = {.arena = guesser->arena};
    bool begins_word = true;
    for (const char *at = (owner ? owner : holder)->name.text; *at; at++) {
        if (*at != '_' && (name.length || !isdigit((unsigned char)*at))) {
            text_add_char(&name, (char)(begins_word ? toupper((unsigned char)*at) : *at));
        }
        begins_word = *at == '_';
    }
    text_add(&name, "Value");
    return unused_name(guesser, text_string(&name));
}

static void make_enum(struct guesser *guesser, const struct family *family) {
    struct arena *arena = guesser->arena;
    struct syntax_item *holder = family->holders.items[0];
    const struct location location = holder->name.location;
    struct syntax_item *item = syntax_add_item(arena, &guesser->implied, SYNTAX_ENUM, location);
    item->name = (struct syntax_name){enum_name(guesser, holder), location};

    // A var or a sensor may well hold none of the values that the file names.
    if (syntax_find(&family->holders, SYNTAX_VAR) || syntax_find(&family->holders, SYNTAX_SENSOR)) {
        syntax_add_item(arena, &item->body, SYNTAX_MEMBER, location)->name = (struct syntax_name){
            map_get(&guesser->values, "OTHER") ? "none_of_these" : "other", location};
    }
    FOR_EACH(struct syntax_item *, constant, family->constants) {
        constant->kind = SYNTAX_MEMBER;
        map_put(arena, &guesser->values, constant->name.text, NULL);
        VECTOR_PUSH(arena, &item->body, constant);
    }
    guess_declare(guesser, item);
    struct guess *guess = guess_of(guesser, holder);
    guess->kind = GUESS_ENUM;
    guess->enumeration = item->name.text;
}

static void find_enums(struct guesser *guesser) {
    struct arena *arena = guesser->arena;
    struct map by_guess = {0};
    VECTOR(struct family *) families = {0};
    FOR_EACH(struct syntax_item *, item, guesser->untyped) {
        const struct guess *guess = guess_of(guesser, item);
        if (guess->kind != GUESS_UNKNOWN) {
            continue;
        }
        struct family *family = map_get_address(&by_guess, guess);
        if (!family) {
            family = ARENA_NEW(arena, struct family);
            map_put_address(arena, &by_guess, guess, family);
            VECTOR_PUSH(arena, &families, family);
        }
        struct syntax_block *group =
            looks_constant(guesser, item) ? &family->constants : &family->holders;
        VECTOR_PUSH(arena, group, item);
    }
    FOR_EACH(const struct family *, family, families) {
        if (family->constants.count >= 2 && family->holders.count) {
            make_enum(guesser, family);
        }
    }
}

static struct syntax_type *type_for(struct arena *arena, const struct guess *guess,
                                    struct location location) {
    const char *const names[] = {[GUESS_BOOL] = "bool",
                                 [GUESS_INTEGER] = guess->has_bits ? "u32" : "i32",
                                 [GUESS_REAL] = "float",
                                 [GUESS_ENUM] = guess->enumeration};
    if (guess->kind == GUESS_INTEGER && guess->counts_bits) {
        return syntax_new_range_type(arena,
                                     syntax_new_literal(arena, SYNTAX_EXPR_INTEGER, 0, location),
                                     syntax_new_literal(arena, SYNTAX_EXPR_INTEGER, 31, location));
    }
    return syntax_new_named_type(arena, (struct syntax_name){names[guess->kind], location});
}

static void warn_of_guess(struct guesser *guesser, const struct syntax_item *item) {
    struct syntax_item bare = *item;
    bare.value = NULL;
    bare.body = (struct syntax_block){0};
    report_warning(guesser->diagnostics, "guessed-type", item->name.location,
                   "'%s' is taken to be '%s'", item->name.text,
                   syntax_item_text(guesser->arena, &bare));
}

void guess_settle(struct guesser *guesser) {
    find_enums(guesser);
    FOR_EACH(struct syntax_item *, item, guesser->untyped) {
        struct guess *guess = guess_of(guesser, item);
        if (guess->kind == GUESS_UNKNOWN) {
            guess->kind = GUESS_INTEGER;
        }
        guess->is_open = false;
        if (item->kind != SYNTAX_MEMBER) {
            item->type = type_for(guesser->arena, guess, item->name.location);
        }
    }
    const size_t earlier = guesser->diagnostics->reported.count;
    FOR_EACH(const struct syntax_item *, item, guesser->untyped) {
        const struct syntax_item *owner = map_get_address(&guesser->owners, item);
        if (item->kind == SYNTAX_MEMBER) {
            continue;
        }
        warn_of_guess(guesser, owner ? owner : item);
        if (guesser->diagnostics->reported.count == earlier + 1 &&
            item == guesser->untyped.items[0]) {
            report_help(
                guesser->diagnostics,
                "to choose types yourself, declare them in a .ai file that imports this one");
        }
    }
}
