/* Tracing, for the application. With AIC_TRACE defined, every agent hands records to the function
 * aic_trace_hook, which the application writes. That passes them to a stream or to a ring, whose
 * bytes `aic trace` reads:
 *
 *     static void put(void *context, uint8_t byte) { uart_write(byte); }
 *
 *     void aic_trace_hook(const aic_trace_record *record) {
 *         static aic_trace_stream stream;
 *         aic_trace_send(&stream, record, put, NULL);
 *     }
 *
 * A stream or a ring takes the records of any agents, but of one instance of each, and from one
 * thread at a time. */
#ifndef AIC_TRACE_H
#define AIC_TRACE_H

#include "aic_trace_format.h"

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    const void *instance; /* the NAME_t that it is about */
    uint32_t fingerprint; /* of that agent's declarations */
    uint32_t subject, value;
    uint8_t kind; /* an aic_trace_kind */
} aic_trace_record;

/* Called from within start, stop, tick and send, and never from post. It must not call the agent.
 */
void aic_trace_hook(const aic_trace_record *record);

/* Streams: records as checked frames of bytes, for a UART or a file. Nothing is buffered. */

typedef void aic_trace_put(void *context, uint8_t byte);

/* It starts zeroed. */
typedef struct {
    uint32_t fingerprint;
    uint16_t check;
    uint8_t length; /* of the frame that is open, or 0 */
    uint8_t number; /* of that frame, or else of the next */
} aic_trace_stream;

typedef struct {
    aic_trace_stream *stream;
    aic_trace_put *put;
    void *context;
} aic_trace_writer;

static inline void aic_trace_write(const aic_trace_writer *writer, uint32_t bits) {
    uint8_t byte = (uint8_t)(bits & 0xFFU);
    writer->stream->check = aic_trace_check(writer->stream->check, byte);
    writer->stream->length++;
    if ((byte == AIC_TRACE_END) || (byte == AIC_TRACE_ESCAPE)) {
        writer->put(writer->context, AIC_TRACE_ESCAPE);
        byte = (byte == AIC_TRACE_END) ? (uint8_t)AIC_TRACE_ESCAPED_END
                                       : (uint8_t)AIC_TRACE_ESCAPED_ESCAPE;
    }
    writer->put(writer->context, byte);
}

static inline void aic_trace_write_number(const aic_trace_writer *writer, uint32_t number) {
    uint32_t rest = number;
    while (rest > 0x7FU) {
        aic_trace_write(writer, rest | 0x80U);
        rest >>= 7;
    }
    aic_trace_write(writer, rest);
}

static inline void aic_trace_open(const aic_trace_writer *writer, uint32_t fingerprint) {
    writer->stream->fingerprint = fingerprint;
    writer->stream->check = AIC_TRACE_FIRST_CHECK;
    writer->put(writer->context, AIC_TRACE_END);
    aic_trace_write(writer, AIC_TRACE_VERSION);
    for (unsigned shift = 0U; shift < 32U; shift += 8U) {
        aic_trace_write(writer, fingerprint >> shift);
    }
    aic_trace_write(writer, writer->stream->number);
}

static inline void aic_trace_close(const aic_trace_writer *writer) {
    uint32_t check = writer->stream->check;
    aic_trace_write(writer, check >> 8);
    aic_trace_write(writer, check);
    writer->put(writer->context, AIC_TRACE_END);
    writer->stream->length = 0U;
    writer->stream->number = aic_trace_next_frame(writer->stream->number);
}

/* Passes the bytes of a record to `put`, with `context`. */
static inline void aic_trace_send(aic_trace_stream *stream, const aic_trace_record *record,
                                  aic_trace_put *put, void *context) {
    const aic_trace_writer writer = {stream, put, context};
    if ((stream->length != 0U) && (stream->fingerprint != record->fingerprint)) {
        aic_trace_close(&writer);
    }
    if (stream->length == 0U) {
        aic_trace_open(&writer, record->fingerprint);
    }
    aic_trace_write(&writer,
                    (uint32_t)record->kind | ((record->value != 0U) ? AIC_TRACE_HAS_VALUE : 0U));
    aic_trace_write_number(&writer, record->subject);
    if (record->value != 0U) {
        aic_trace_write_number(&writer, record->value);
    }
    if (aic_trace_ends_frame(record->kind, stream->length)) {
        aic_trace_close(&writer);
    }
}

#ifdef __cplusplus
}
#endif

#include "aic_trace_ring.h"

#endif
