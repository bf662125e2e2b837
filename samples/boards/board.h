/* What each board supplies. Its start-up code also calls `main`, and reports the exit status. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

void board_put(char character);

#if !(defined(__unix__) || defined(__APPLE__) || defined(_WIN32))
#define BOARD_HAS_TIMER
#endif

/* With BOARD_HAS_TIMER: calls `handler` from a timer's interrupt, that many counts of the
 * timer apart. Starting it again changes the period, and a period of 0 stops it. */
void board_start_timer(uint16_t period, void (*handler)(void));

#endif
