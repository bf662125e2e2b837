// Streams a trace to the board's console, which takes only text: a line of escapes for each frame.
#include "aic_trace.h"
#include "board.h"

static void put(void *context, uint8_t byte) {
    (void)context;
    board_put('\\');
    board_put('0');
    for (unsigned shift = 9; shift > 0; shift -= 3) {
        board_put((char)('0' + (((unsigned)byte >> (shift - 3U)) & 7U)));
    }
    if (byte == AIC_TRACE_END) {
        board_put('\n');
    }
}

void aic_trace_hook(const aic_trace_record *record) {
    static aic_trace_stream stream;
    aic_trace_send(&stream, record, put, NULL);
}
