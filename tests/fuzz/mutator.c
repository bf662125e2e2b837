// Changing bytes mostly gives syntax errors. To get past the parser, most mutations move whole
// words, lines and blocks, or put in a number from the edge of some type.
#include "support/vector.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t length, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed);

struct piece {
    const uint8_t *begin, *end;
};

enum grain { WORD, NUMBER, LINE, PHRASE, GRAIN_COUNT };

static size_t below(uint64_t *dice, size_t count) {
    *dice = *dice * 6364136223846793005U + 1442695040888963407U;
    return (size_t)(*dice >> 33) % count;
}

static bool belongs(uint8_t byte, enum grain grain) {
    switch (grain) {
    case WORD:
        return isalnum(byte) || byte == '_';
    case NUMBER:
        return isdigit(byte);
    case LINE:
        return byte != '\n';
    default:
        return !strchr("\n;,{}()[]\"", byte);
    }
}

// In XML, what stands for a line is an element, with all that it holds.
static struct piece element_after(const uint8_t *begin, const uint8_t *limit) {
    while (begin + 1 < limit && (*begin != '<' || !isalpha(begin[1]))) {
        begin++;
    }
    const uint8_t *end = begin;
    for (int depth = 0; end + 1 < limit && (depth > 0 || *end != '>'); end++) {
        depth += end[0] == '<' && isalpha(end[1]);
        depth -= (end[0] == '<' && end[1] == '/') || (end[0] == '/' && end[1] == '>');
    }
    return (struct piece){begin, end + 1};
}

// A line that opens a block goes on to where that closes.
static struct piece pick(uint64_t *dice, struct piece text, enum grain grain) {
    const uint8_t *begin = text.begin + below(dice, (size_t)(text.end - text.begin));
    if (grain == LINE && *text.begin == '<') {
        return element_after(begin, text.end);
    }
    while (begin < text.end && !belongs(*begin, grain)) {
        begin++;
    }
    while (begin > text.begin && belongs(begin[-1], grain)) {
        begin--;
    }
    const uint8_t *end = begin;
    for (int depth = 0; end < text.end && (depth > 0 || belongs(*end, grain)); end++) {
        depth += (*end == '{') - (*end == '}');
    }
    return (struct piece){begin, end + (grain == LINE && end < text.end)};
}

static struct piece edge_number(uint64_t *dice) {
    static const char *const edges[] = {
        "0",           "1",          "2",          "31",
        "32",          "33",         "63",         "64",
        "127",         "128",        "255",        "256",
        "0.5",         "-1",         "32767",      "32768",
        "65535",       "65536",      "2147483647", "2147483648",
        "-2147483648", "4294967295", "4294967296", "9223372036854775807"};
    const char *number = edges[below(dice, COUNT_OF(edges))];
    return (struct piece){(const uint8_t *)number, (const uint8_t *)number + strlen(number)};
}

static size_t replace(uint8_t *bytes, size_t length, size_t room, struct piece old,
                      struct piece new) {
    const size_t at = (size_t)(old.begin - bytes);
    const size_t added = (size_t)(new.end - new.begin);
    const size_t rest = length - (size_t)(old.end - bytes);
    uint8_t *copy = at + added + rest <= room ? malloc(added + 1) : NULL;
    if (!copy) {
        return length;
    }
    memcpy(copy, new.begin, added);
    memmove(bytes + at + added, old.end, rest);
    memcpy(bytes + at, copy, added);
    free(copy);
    return at + added + rest;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t length, size_t room, unsigned seed) {
    uint64_t dice = seed;
    if (length == 0 || below(&dice, 3) == 0) {
        return LLVMFuzzerMutate(bytes, length, room);
    }
    const struct piece text = {bytes, bytes + length};
    const enum grain grain = (enum grain)below(&dice, GRAIN_COUNT);
    struct piece old = pick(&dice, text, grain);
    struct piece new = grain == NUMBER ? edge_number(&dice) : pick(&dice, text, grain);
    if (grain == LINE && below(&dice, 2)) {
        old.end = old.begin; // an insertion
    } else if (grain == LINE && below(&dice, 2)) {
        new.end = new.begin; // a removal
    }
    return replace(bytes, length, room, old, new);
}
