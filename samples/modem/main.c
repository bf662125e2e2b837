/* The main loop and the UART's interrupt of a device with a modem, and a model of that modem: it
 * is silent after its first boot, finds no network after its second, and later drops a call. */
#include "board.h"
#include "modem.h"
#include "story.h"

typedef enum { LINE_NONE, LINE_OK, LINE_ERROR, LINE_NO_CARRIER } line_t;

enum { TICK_MS = 100, CALL_DROPS_MS = 20000 };

static modem_t modem;
static volatile line_t line_on_the_wire;
static unsigned boots;

/* All that an interrupt has to do: post. The next tick handles the event. */
static void uart_interrupt(void) {
    if (line_on_the_wire == LINE_NO_CARRIER) {
        (void)modem_post_carrier_lost(&modem);
    } else if (line_on_the_wire != LINE_NONE) {
        (void)modem_post_reply(&modem, line_on_the_wire == LINE_OK);
    }
    line_on_the_wire = LINE_NONE;
}

/* No modem is wired to the emulated boards, so a timer's interrupt stands in for the UART's. */
static void receive_line(void) {
    SAY("  <- %s", WORD(line_on_the_wire, "|OK|ERROR|NO CARRIER"));
#ifdef BOARD_HAS_TIMER
    board_start_timer(2000, uart_interrupt);
    while (line_on_the_wire != LINE_NONE) {
    }
    board_start_timer(0, uart_interrupt);
#else
    uart_interrupt();
#endif
}

uint32_t modem_now_ms(modem_t *self) {
    (void)self;
    return story_now_ms();
}

void modem_do_set_power(modem_t *self, bool on) {
    (void)self;
    boots += on ? 1U : 0U;
    SAY("Power %s.", WORD(on, "off|on"));
}

void modem_do_transmit(modem_t *self, modem_request_t request) {
    (void)self;
    SAY("  -> %s", WORD(request, "AT|AT+COPS=0|ATD*99#|AT+CSQ"));
    if (boots > 1U) {
        bool is_refused = request == MODEM_REQUEST_REGISTER && boots < 3U;
        line_on_the_wire = is_refused ? LINE_ERROR : LINE_OK;
    }
}

void modem_do_report_link(modem_t *self, bool is_up) {
    (void)self;
    SAY("The link is %s.", WORD(is_up, "down|up"));
}

int main(void) {
    modem_init(&modem);
    modem_start(&modem);
    while (story_elapsed_ms() < 60000U) {
        story_wait(TICK_MS);
        if (story_elapsed_ms() == CALL_DROPS_MS) {
            line_on_the_wire = LINE_NO_CARRIER;
        }
        if (line_on_the_wire != LINE_NONE) {
            receive_line();
        }
        modem_tick(&modem);
    }
    return modem_fault(&modem) == AIC_FAULT_NONE ? 0 : 1;
}
