// Growable arrays in an arena. A zeroed vector is empty.
#ifndef AIC_SUPPORT_VECTOR_H
#define AIC_SUPPORT_VECTOR_H

#include "support/arena.h"

#include <stddef.h>

// NOLINTBEGIN(bugprone-macro-parentheses, bugprone-sizeof-expression): `type` may be any type.

// Each use is a type of its own. To pass one around, name it: `struct names VECTOR_OF(char *);`.
#define VECTOR(type) struct VECTOR_OF(type)
#define VECTOR_OF(type)         \
    {                           \
        type *items;            \
        size_t count, capacity; \
    }

// Appends a value. Items may move. `vector` is evaluated several times, and working out the value
// must not push onto the same vector.
#define VECTOR_PUSH(arena, vector, ...)                                                \
    ((vector)->items = vector_make_room(arena, (vector)->items, (vector)->count,       \
                                        &(vector)->capacity, sizeof *(vector)->items), \
     (vector)->items[(vector)->count] = (__VA_ARGS__), (void)(vector)->count++)

// Loops with `type name` as a copy of each item, those pushed meanwhile too. The inner loop only
// declares the name; a `break` leaves its flag set, which ends the outer loop as well.
#define FOR_EACH(type, name, vector)                                                           \
    for (size_t name##_at_ = 0, name##_inside_ = 0;                                            \
         !name##_inside_ && name##_at_ < (vector).count && (name##_inside_ = 1); name##_at_++) \
        for (type name = (vector).items[name##_at_]; name##_inside_; name##_inside_ = 0)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// NOLINTEND(bugprone-macro-parentheses, bugprone-sizeof-expression)

// The items, moved if need be to where there is room for one more.
void *vector_make_room(struct arena *arena, void *items, size_t count, size_t *capacity,
                       size_t item_size);

#endif
