/* What a sample's program needs in order to tell its story, the same on every board: a line of
 * text, and a clock that moves only when it is told to. */
#ifndef STORY_H
#define STORY_H

#include <stdint.h>

/* SAY(format, ...) prints the time and one line. The format knows %d, %u, %ld, %lu and %s, and the
 * argument of a %s comes from TEXT or WORD. All text stays in flash on AVR. */
#ifdef __AVR__
#include <avr/pgmspace.h>
#define TEXT(literal) PSTR(literal)
#define SAY(...) SAY_FROM_FLASH(__VA_ARGS__, 0)
#define SAY_FROM_FLASH(format, ...) story_say(TEXT(format), __VA_ARGS__)
void story_say(const char *format, ...);
#else
#define TEXT(literal) (literal)
#define SAY(...) story_say(__VA_ARGS__)
void story_say(const char *format, ...) __attribute__((format(printf, 1, 2)));
#endif

/* WORD(1, "safe|door") is "door": for naming the members of an enum. */
#define WORD(index, words) story_word((unsigned)(index), TEXT(words))
const char *story_word(unsigned index, const char *words);

/* The agent's clock. It wraps 1.5 s into the story, as a real one does after 49 days. */
uint32_t story_now_ms(void);
void story_wait(uint32_t ms);

/* The time since the story began. */
uint32_t story_elapsed_ms(void);

#endif
