#include "parse/jfr/chunk.h"

#include <endian.h>

#include "parse/jfr/constants.h"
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
enum { METADATA_EVENT, CONSTANTS_EVENT };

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

static struct jfr_input events_from(const struct jfr_chunk *chunk, size_t offset)
{
    return (struct jfr_input){chunk->bytes.items + offset, chunk->bytes.items + chunk->bytes.count};
}

/* Step over one event and give its type's id and its fields. */
static bool next_event(struct jfr_chunk *chunk, struct jfr_input *events, uint64_t *id,
                       struct jfr_input *fields)
{
    if (!jfr_left(events) || chunk->damaged)
        return false;
    *fields = *events;
    jfr_advance(events, jfr_varint(fields));
    bool whole = !events->failed && events->at > fields->at;
    if (whole) {
        fields->end = events->at;
        *id = jfr_varint(fields);
    }
    if (!whole || fields->failed)
        chunk->damaged = true;
    return !chunk->damaged;
}

static void widen(struct jfr_input *extent, struct jfr_input more)
{
    if (more.at && (!extent->at || more.at < extent->at))
        extent->at = more.at;
    if (more.at && (!extent->end || more.end > extent->end))
        extent->end = more.end;
}

/* Events of one type mostly come together, so `last` saves the search. */
static const struct jfr_type *type_of_event(const struct jfr_chunk *chunk, uint64_t id,
                                            const struct jfr_type *last)
{
    return last && last->id == id ? last : jfr_type_of_id(&chunk->metadata, id);
}

static void survey_events(struct jfr_chunk *chunk)
{
    chunk->holdings = memory_zeroed(chunk->metadata.types.count, sizeof *chunk->holdings);
    struct jfr_input events = events_from(chunk, HEADER_SIZE), fields;
    const struct jfr_type *type = NULL;
    uint64_t id;
    for (const uint8_t *start = events.at; next_event(chunk, &events, &id, &fields); start = events.at) {
        if (id == CONSTANTS_EVENT)
            jfr_locate_constants(chunk, &fields);
        type = type_of_event(chunk, id, type);
        if (type)
            widen(&jfr_holding(chunk, type)->events, (struct jfr_input){start, events.at});
    }
}

static void open_chunk(struct jfr_chunk *chunk)
{
    chunk->start_ms = (double)header_number(chunk, AT_START_NANOS) / 1e6;
    chunk->duration_ms = (double)header_number(chunk, AT_DURATION_NANOS) / 1e6;
    chunk->start_ticks = (double)(int64_t)header_number(chunk, AT_START_TICKS);
    chunk->ticks_per_ms = (double)header_number(chunk, AT_TICKS_PER_SECOND) / 1e3;
    chunk->still_open = chunk->bytes.items[AT_STATE];
    hash_index_init(&chunk->constant_index);
    uint64_t metadata_at = header_number(chunk, AT_METADATA), id;
    chunk->damaged = metadata_at >= chunk->bytes.count || !chunk->ticks_per_ms;
    struct jfr_input events = events_from(chunk, chunk->damaged ? 0 : metadata_at), fields;
    if (!next_event(chunk, &events, &id, &fields))
        return;
    jfr_metadata_read(&chunk->metadata, &fields);
    chunk->damaged = fields.failed || id != METADATA_EVENT;
    chunk->string_type = jfr_type_named(&chunk->metadata, "java.lang.String");
    survey_events(chunk);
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

void jfr_chunk_free(struct jfr_chunk *chunk)
{
    free(chunk->bytes.items);
    free(chunk->constants.items);
    for (size_t i = 0; chunk->holdings && i < chunk->metadata.types.count; i++)
        free(chunk->holdings[i].by_key.items);
    free(chunk->holdings);
    hash_index_free(&chunk->constant_index);
    jfr_metadata_free(&chunk->metadata);
    *chunk = (struct jfr_chunk){0};
}

bool jfr_chunk_is_overworked(const struct jfr_chunk *chunk)
{
    return chunk->constants.count > LIMIT_JFR_CONSTANTS ||
           chunk->work > (uint64_t)LIMIT_JFR_EXPANSION * chunk->bytes.count;
}

struct jfr_visit jfr_visit_start(struct jfr_chunk *chunk, const struct jfr_handler *handlers, size_t count)
{
    const struct jfr_metadata *metadata = &chunk->metadata;
    struct jfr_visit visit = {chunk, memory_zeroed(metadata->types.count, sizeof *visit.handler_of)};
    for (size_t i = 0; i < count; i++) {
        const struct jfr_type *type = jfr_type_named(metadata, handlers[i].type);
        if (!type)
            continue;
        visit.handler_of[type - metadata->types.items] = &handlers[i];
        widen(&visit.events, jfr_holding(chunk, type)->events);
    }
    return visit;
}

bool jfr_visit_next(struct jfr_visit *visit, void *context)
{
    struct jfr_chunk *chunk = visit->chunk;
    const struct jfr_handler *handler = NULL;
    struct jfr_input fields;
    for (uint64_t id; !handler;) {
        if (!next_event(chunk, &visit->events, &id, &fields))
            return false;
        visit->type = type_of_event(chunk, id, visit->type);
        handler = visit->type ? visit->handler_of[visit->type - chunk->metadata.types.items] : NULL;
    }
    struct jfr_record event;
    jfr_record_read(&event, &fields, visit->type);
    if (fields.failed)
        chunk->damaged = true;
    if (fields.failed || jfr_chunk_is_overworked(chunk))
        return false;
    handler->handle(context, &event, handler->variant);
    return true;
}

void jfr_visit_free(struct jfr_visit *visit)
{
    free((void *)visit->handler_of);
}

void jfr_chunk_visit(struct jfr_chunk *chunk, const struct jfr_handler *handlers, size_t count, void *context)
{
    struct jfr_visit visit = jfr_visit_start(chunk, handlers, count);
    while (jfr_visit_next(&visit, context))
        continue;
    jfr_visit_free(&visit);
}
