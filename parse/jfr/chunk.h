/*
 * A JFR file is a series of chunks, each complete in itself: a header, then events. One event is the
 * metadata, and others hold the constants (threads, stacks, methods, names) that the rest refer to by key.
 */
#pragma once

#include "base/text.h"
#include "parse/jfr/record.h"
#include "parse/source.h"

struct jfr_constant {
    const struct jfr_type *type;
    uint64_t key;
    uint32_t start, size;
};

struct jfr_chunk {
    ARRAY(uint8_t) bytes;
    double start_ms, duration_ms; /* the start is since 1970 */
    double start_ticks, ticks_per_ms;
    bool still_open; /* the JVM flushed it and meant to add more */
    bool damaged;    /* set by whoever finds that it is */

    struct jfr_metadata metadata;
    ARRAY(struct jfr_constant) constants;
    struct hash_index constant_index;
    const struct jfr_type *string_type;
    _Atomic uint64_t work; /* bytes of constants read; see jfr_chunk_is_overworked */
};

enum chunk_status { CHUNK_FAILED = -1, CHUNK_END, CHUNK_READ, CHUNK_UNFINISHED };

/* Replace the chunk with the next. An unfinished one has only its `bytes`. `path` is for errors. */
enum chunk_status jfr_chunk_read(struct jfr_chunk *chunk, struct source *source, const char *path,
                                 struct error *err);
void jfr_chunk_free(struct jfr_chunk *chunk);

/* Many events may refer to one large constant, so a small file could otherwise take hours to read. */
bool jfr_chunk_is_overworked(const struct jfr_chunk *chunk);

/* What to do with the events of one type. `variant` is the handler's own. */
struct jfr_handler {
    const char *type;
    void (*handle)(void *context, const struct jfr_record *event, int variant);
    int variant;
};

/* Pass events to their handlers, in the order of the file, until the chunk proves damaged or overworked. */
void jfr_chunk_visit(struct jfr_chunk *chunk, const struct jfr_handler *handlers, size_t count,
                     void *context);

/* The constant's place in `constants`, or INTERN_NONE. */
uint32_t jfr_find_constant(const struct jfr_chunk *chunk, const struct jfr_type *type, uint64_t key);
uint32_t jfr_constant_of(const struct jfr_chunk *chunk, const struct jfr_record *record,
                         enum jfr_field_name name);

/* Start to load constants that will soon be read. Many at once wait for memory together, not in turn. */
void jfr_prefetch_constants(const struct jfr_chunk *chunk, const struct jfr_type *type, const uint64_t *keys,
                            size_t count);

/* INTERN_NONE gives a null record. */
struct jfr_record jfr_read_constant(struct jfr_chunk *chunk, uint32_t constant);

/* Add a field's text, whether it is a string or a constant that wraps one, as symbols and enums do. */
void jfr_add_text(struct jfr_chunk *chunk, const struct jfr_record *record, enum jfr_field_name name,
                  struct text *text);

/* The same, alone in `scratch`. */
const char *jfr_text(struct jfr_chunk *chunk, const struct jfr_record *record, enum jfr_field_name name,
                     struct text *scratch);

/* A field that counts ticks, in milliseconds. */
static inline double jfr_span_ms(const struct jfr_chunk *chunk, const struct jfr_record *record,
                                 enum jfr_field_name name)
{
    return jfr_number(record, name) > 0 ? (double)jfr_number(record, name) / chunk->ticks_per_ms : 0;
}
