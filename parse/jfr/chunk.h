/*
 * A JFR file is a series of chunks, each complete in itself: a header, then events. One event is the
 * metadata, and others hold the constants (threads, stacks, methods, names) that the rest refer to by key.
 */
#pragma once

#include "parse/jfr/record.h"

struct jfr_constant {
    const struct jfr_type *type;
    uint64_t key;
    uint32_t start, size;
};

/* What a chunk holds of one type. */
struct jfr_holding {
    struct jfr_input events; /* from the first to the last */
    ARRAY(uint32_t) by_key;  /* the places of constants with small keys, from 1; the index has the others */
};

struct jfr_chunk {
    ARRAY(uint8_t) bytes;
    double start_ms, duration_ms; /* the start is since 1970 */
    double start_ticks, ticks_per_ms;
    bool still_open; /* the JVM flushed it and meant to add more */
    bool damaged;    /* set by whoever finds that it is */

    struct jfr_metadata metadata;
    struct jfr_holding *holdings; /* by type */
    ARRAY(struct jfr_constant) constants;
    struct hash_index constant_index;
    const struct jfr_type *string_type;
    /* Bytes of constants read; see jfr_chunk_is_overworked. Threads write it, so it has its own cache line.
     */
    _Alignas(64) _Atomic uint64_t work;
};

void jfr_chunk_free(struct jfr_chunk *chunk);

static inline struct jfr_holding *jfr_holding(const struct jfr_chunk *chunk, const struct jfr_type *type)
{
    return &chunk->holdings[type - chunk->metadata.types.items];
}

/* Many events may refer to one large constant, so a small file could otherwise take hours to read. */
bool jfr_chunk_is_overworked(const struct jfr_chunk *chunk);

/* A field that counts ticks, in milliseconds. */
static inline double jfr_span_ms(const struct jfr_chunk *chunk, const struct jfr_record *record,
                                 enum jfr_field_name name)
{
    return jfr_number(record, name) > 0 ? (double)jfr_number(record, name) / chunk->ticks_per_ms : 0;
}
