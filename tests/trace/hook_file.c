// Streams a trace into the file that $RECORDING names.
#include "aic_trace.h"

#include <stdio.h>
#include <stdlib.h>

static void put(void *file, uint8_t byte) {
    fputc(byte, file);
}

void aic_trace_hook(const aic_trace_record *record) {
    static aic_trace_stream stream;
    static FILE *file;
    const char *path = getenv("RECORDING");
    file = file || !path ? file : fopen(path, "wb");
    if (!file) {
        abort();
    }
    aic_trace_send(&stream, record, put, file);
}
