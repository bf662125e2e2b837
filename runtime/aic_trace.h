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
 * Each of those tells it of every var as it begins and ends; streams and rings keep the changes. */
void aic_trace_hook(const aic_trace_record *record);

/* Streams: records as checked frames of bytes, for a UART or a file. Nothing is buffered. */

typedef void aic_trace_put(void *context, uint8_t byte);

/* How many vars a stream or a ring remembers, in 8 bytes each. Any more are recorded in every call.
 */
#ifndef AIC_TRACE_VARS
#define AIC_TRACE_VARS 16U
#endif

typedef struct {
    uint32_t key, value;
} aic_trace_var;

typedef struct {
    uint32_t fingerprint;
    uint16_t check;
    uint8_t length; /* of the frame that is open, or 0 */
    uint8_t number; /* of that frame, or else of the next */
} aic_trace_frames;

/* It starts zeroed. */
typedef struct {
    aic_trace_frames frames;
    aic_trace_var vars[AIC_TRACE_VARS];
} aic_trace_stream;

typedef struct {
    aic_trace_frames *frames;
    aic_trace_put *put;
    void *context;
} aic_trace_writer;

static inline void aic_trace_write(const aic_trace_writer *writer, uint32_t bits) {
    uint8_t byte = (uint8_t)(bits & 0xFFU);
    writer->frames->check = aic_trace_check(writer->frames->check, byte);
    writer->frames->length++;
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
    writer->frames->fingerprint = fingerprint;
    writer->frames->check = AIC_TRACE_FIRST_CHECK;
    writer->put(writer->context, AIC_TRACE_END);
    aic_trace_write(writer, AIC_TRACE_VERSION);
    for (unsigned shift = 0U; shift < 32U; shift += 8U) {
        aic_trace_write(writer, fingerprint >> shift);
    }
    aic_trace_write(writer, writer->frames->number);
}

static inline void aic_trace_close(const aic_trace_writer *writer) {
    uint32_t check = writer->frames->check;
    aic_trace_write(writer, check >> 8);
    aic_trace_write(writer, check);
    writer->put(writer->context, AIC_TRACE_END);
    writer->frames->length = 0U;
    writer->frames->number = aic_trace_next_frame(writer->frames->number);
}

static inline void aic_trace_forget_vars(aic_trace_stream *stream) {
    for (size_t i = 0U; i < AIC_TRACE_VARS; i++) {
        stream->vars[i].key = 0U;
        stream->vars[i].value = 0U;
    }
}

/* False for a var that has not changed since a start. */
static inline bool aic_trace_is_news(aic_trace_stream *stream, const aic_trace_record *record) {
    if ((record->kind == (uint8_t)AIC_TRACE_CALL) &&
        (record->subject == (uint32_t)AIC_CALL_START)) {
        aic_trace_forget_vars(stream);
    }
    if (record->kind != (uint8_t)AIC_TRACE_VAR) {
        return true;
    }
    uint32_t key = record->fingerprint + record->subject;
    aic_trace_var *var = &stream->vars[key % AIC_TRACE_VARS];
    bool is_news = (var->key != key) || (var->value != record->value);
    var->key = key;
    var->value = record->value;
    return is_news;
}

static inline void aic_trace_frame(aic_trace_frames *frames, const aic_trace_record *record,
                                   aic_trace_put *put, void *context) {
    const aic_trace_writer writer = {frames, put, context};
    if ((frames->length != 0U) && (frames->fingerprint != record->fingerprint)) {
        aic_trace_close(&writer);
    }
    if (frames->length == 0U) {
        aic_trace_open(&writer, record->fingerprint);
    }
    aic_trace_write(&writer,
                    (uint32_t)record->kind | ((record->value != 0U) ? AIC_TRACE_HAS_VALUE : 0U));
    aic_trace_write_number(&writer, record->subject);
    if (record->value != 0U) {
        aic_trace_write_number(&writer, record->value);
    }
    if (aic_trace_ends_frame(record->kind, frames->length)) {
        aic_trace_close(&writer);
    }
}

/* For the hook: passes the bytes of a record to `put`, with `context`. */
static inline void aic_trace_send(aic_trace_stream *stream, const aic_trace_record *record,
                                  aic_trace_put *put, void *context) {
    if (aic_trace_is_news(stream, record)) {
        aic_trace_frame(&stream->frames, record, put, context);
    }
}

#ifdef __cplusplus
}
#endif

#include "aic_trace_ring.h"

#endif
