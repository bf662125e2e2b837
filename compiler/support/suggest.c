// Closeness is edit distance, ignoring case, with a swap of neighbours as one edit.
#include "support/suggest.h"

#include <ctype.h>
#include <string.h>

// Longer names get no suggestion, which keeps the table on the stack.
enum { MAX_LENGTH = 80 };

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static bool same_letter(char a, char b) {
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

// Gives up, with a result above `limit`, as soon as the distance is sure to exceed it.
static size_t edit_distance(const char *a, const char *b, size_t limit) {
    const size_t width = strlen(b);
    size_t rows[3][MAX_LENGTH + 1] = {{0}};
    for (size_t j = 0; j <= width; j++) {
        rows[0][j] = j;
    }
    size_t i = 1;
    for (; a[i - 1]; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3];
        size_t least = row[0] = i;
        for (size_t j = 1; j <= width; j++) {
            row[j] = smaller(smaller(above[j], row[j - 1]) + 1,
                             above[j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1])) {
                row[j] = smaller(row[j], rows[(i + 1) % 3][j - 2] + 1);
            }
            least = smaller(least, row[j]);
        }
        if (least > limit) {
            return least;
        }
    }
    return rows[(i - 1) % 3][width];
}

static unsigned letter_sum(const char *text) {
    unsigned sum = 0;
    for (; *text; text++) {
        sum += (unsigned)tolower((unsigned char)*text);
    }
    return sum;
}

void suggest_consider(struct suggestion *suggestion, const char *candidate) {
    const size_t wanted = strlen(suggestion->wanted);
    const size_t length = strlen(candidate);
    // One edit in three letters: any more, and short names would all resemble each other.
    const size_t limit = smaller((wanted > length ? wanted : length) / 3, 3);
    if (length > MAX_LENGTH || wanted > length + limit || length > wanted + limit ||
        strcmp(candidate, suggestion->wanted) == 0) {
        return;
    }
    const size_t distance = edit_distance(suggestion->wanted, candidate, limit);
    // Among equals, swapped letters are the likelier slip.
    const bool is_nearer = !suggestion->best || distance < suggestion->distance ||
                           (distance == suggestion->distance &&
                            letter_sum(candidate) == letter_sum(suggestion->wanted));
    if (distance <= limit && is_nearer) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}

bool report_suggestion(struct diagnostics *diagnostics, const struct suggestion *suggestion) {
    if (suggestion->best) {
        report_help(diagnostics, "did you mean '%s'?", suggestion->best);
    }
    return suggestion->best != NULL;
}
