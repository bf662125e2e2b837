/* The ATmega328P of an Arduino Uno: output on the UART, and Timer1. */
#include "board.h"

#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <stdlib.h>

static void (*volatile timer_handler)(void);

void board_put(char character) {
    UCSR0B = _BV(TXEN0);
    loop_until_bit_is_set(UCSR0A, UDRE0);
    UDR0 = (uint8_t)character;
}

void board_start_timer(uint16_t period, void (*handler)(void)) {
    TIMSK1 = 0U;
    if (period != 0U) {
        timer_handler = handler;
        TCCR1B = _BV(WGM12) | _BV(CS10);
        OCR1A = period;
        TCNT1 = 0U;
        TIMSK1 = _BV(OCIE1A);
        sei();
    }
}

ISR(TIMER1_COMPA_vect) {
    timer_handler();
}

/* Start-up code calls this with main's result. The chip has no exit status, so it prints one. */
void exit(int status) {
    cli();
    board_put('$');
    board_put(status == 0 ? '0' : '1');
    board_put('\n');
    SMCR = _BV(SE);
    for (;;) {
        sleep_cpu();
    }
}
