/* The desktop. */
#include "board.h"

#include <stdio.h>

void board_put(char character) {
    putchar(character);
}
