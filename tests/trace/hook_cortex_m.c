// Streams a trace through the UART of a micro:bit.
#include "aic_trace.h"

// NOLINTNEXTLINE(performance-no-int-to-ptr)
#define UART(offset) (*(volatile uint32_t *)(0x40002000UL + (offset)))
enum { START_SENDING = 0x008, IS_READY = 0x11C, ENABLE = 0x500, BYTE_TO_SEND = 0x51C, ON = 4 };

static void put(void *context, uint8_t byte) {
    (void)context;
    UART(ENABLE) = ON;
    UART(START_SENDING) = 1;
    UART(IS_READY) = 0;
    UART(BYTE_TO_SEND) = byte;
    while (UART(IS_READY) == 0) {
    }
}

void aic_trace_hook(const aic_trace_record *record) {
    static aic_trace_stream stream;
    aic_trace_send(&stream, record, put, NULL);
}
