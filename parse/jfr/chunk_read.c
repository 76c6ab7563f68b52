#include "parse/jfr/chunk_read.h"

#include <endian.h>

#include "parse/jfr/events.h"
#include "tree/limits.h"

/* Offsets in the header. Its numbers are big-endian. */
enum {
    AT_MAJOR_VERSION = 5,
    AT_SIZE = 8,
    AT_CONSTANTS = 16,
    AT_METADATA = 24,
    AT_START_NANOS = 32,
    AT_DURATION_NANOS = 40,
    AT_START_TICKS = 48,
    AT_TICKS_PER_SECOND = 56,
    AT_STATE = 64,
    AT_FLAGS = 67,
    HEADER_SIZE = 68
};

enum { FLAG_VARINTS = 1 };

static uint64_t header_number(const struct jfr_chunk *chunk, size_t offset)
{
    uint64_t number;
    memcpy(&number, chunk->bytes.items + offset, sizeof number);
    return be64toh(number);
}

/* Memory grows with what arrives, not with what a header claims. */
static int read_up_to(struct jfr_chunk *chunk, size_t size, struct source *source, struct error *err)
{
    enum { FIRST_STEP = 32 << 20 };
    for (size_t step = FIRST_STEP; chunk->bytes.count < size; step *= 2) {
        size_t wanted = size - chunk->bytes.count < step ? size - chunk->bytes.count : step;
        chunk->bytes.items = memory_resize(chunk->bytes.items, chunk->bytes.count + wanted + JFR_PADDING, 1);
        ssize_t count = source_read(source, (char *)chunk->bytes.items + chunk->bytes.count, wanted, err);
        if (count < 0)
            return -1;
        chunk->bytes.count += (size_t)count;
        memset(chunk->bytes.items + chunk->bytes.count, 0, JFR_PADDING);
        if ((size_t)count < wanted)
            break;
    }
    return 0;
}

static void open_chunk(struct jfr_chunk *chunk)
{
    chunk->start_ms = (double)header_number(chunk, AT_START_NANOS) / 1e6;
    chunk->duration_ms = (double)header_number(chunk, AT_DURATION_NANOS) / 1e6;
    chunk->start_ticks = (double)(int64_t)header_number(chunk, AT_START_TICKS);
    chunk->ticks_per_ms = (double)header_number(chunk, AT_TICKS_PER_SECOND) / 1e3;
    chunk->still_open = chunk->bytes.items[AT_STATE];
    hash_index_init(&chunk->constant_index);
    uint64_t metadata_at = header_number(chunk, AT_METADATA);
    chunk->damaged = metadata_at >= chunk->bytes.count || !chunk->ticks_per_ms;
    if (!chunk->damaged)
        jfr_open_events(chunk, HEADER_SIZE, metadata_at);
}

enum chunk_status jfr_chunk_read(struct jfr_chunk *chunk, struct source *source, const char *path,
                                 struct error *err)
{
    if (read_up_to(chunk, HEADER_SIZE, source, err) < 0)
        return CHUNK_FAILED;
    if (chunk->bytes.count < HEADER_SIZE)
        return chunk->bytes.count ? CHUNK_UNFINISHED : CHUNK_END;
    const uint8_t *header = chunk->bytes.items;
    uint64_t size = header_number(chunk, AT_SIZE);
    chunk->damaged = memcmp(header, "FLR", 4) != 0;
    if (chunk->damaged)
        return CHUNK_READ;
    if (header[AT_MAJOR_VERSION] != 2 || !(header[AT_FLAGS] & FLAG_VARINTS))
        return error_set(err,
                         "%s: jflame reads only version 2 of JFR, with compressed integers; record with "
                         "OpenJDK 11 or later, or with async-profiler",
                         path);
    if (!header_number(chunk, AT_CONSTANTS) || !header_number(chunk, AT_METADATA))
        return CHUNK_UNFINISHED;
    if (size > LIMIT_JFR_CHUNK_BYTES)
        return error_set(err, "%s: a chunk is larger than %u MB; record with a smaller chunksize", path,
                         LIMIT_JFR_CHUNK_BYTES >> 20);
    if (read_up_to(chunk, size, source, err) < 0)
        return CHUNK_FAILED;
    if (chunk->bytes.count < size)
        return CHUNK_UNFINISHED;
    open_chunk(chunk);
    return CHUNK_READ;
}
