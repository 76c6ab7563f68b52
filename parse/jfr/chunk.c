#include "parse/jfr/chunk.h"

#include <endian.h>

#include "parse/jfr/strings.h"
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
    if (events->failed || events->at <= fields->at) {
        chunk->damaged = true;
        return false;
    }
    fields->end = events->at;
    *id = jfr_varint(fields);
    return true;
}

static uint64_t hash_constant(const struct jfr_type *type, uint64_t key)
{
    return hash_pair(hash_pair(0, type->id), key);
}

uint32_t jfr_find_constant(const struct jfr_chunk *chunk, const struct jfr_type *type, uint64_t key)
{
    struct hash_probe probe = hash_index_probe(&chunk->constant_index, hash_constant(type, key));
    for (uint32_t id; hash_index_next(&chunk->constant_index, &probe, &id);)
        if (chunk->constants.items[id].key == key && chunk->constants.items[id].type == type)
            return id;
    return INTERN_NONE;
}

void jfr_fetch_constants(struct jfr_chunk *chunk, const struct jfr_type *type, const uint64_t *keys,
                         size_t count, uint32_t *constants)
{
    enum { CACHE_LINE = 64, MOST_BYTES = 12 * CACHE_LINE };
    for (size_t i = 0; type && i < count; i++)
        hash_index_prefetch(&chunk->constant_index, hash_constant(type, keys[i]));
    for (size_t i = 0; type && i < count; i++) {
        struct hash_probe probe = hash_index_probe(&chunk->constant_index, hash_constant(type, keys[i]));
        if (hash_index_next(&chunk->constant_index, &probe, &constants[i]))
            memory_prefetch(&chunk->constants.items[constants[i]]);
    }
    uint64_t work = 0;
    for (size_t i = 0; i < count; i++) {
        constants[i] = type ? jfr_find_constant(chunk, type, keys[i]) : INTERN_NONE;
        if (constants[i] == INTERN_NONE)
            continue;
        const struct jfr_constant *constant = &chunk->constants.items[constants[i]];
        for (size_t at = 0; at < constant->size && at < MOST_BYTES; at += CACHE_LINE)
            memory_prefetch(chunk->bytes.items + constant->start + at);
        memory_prefetch(chunk->bytes.items + constant->start + constant->size - 1);
        work += constant->size;
    }
    chunk->work += work;
}

/* Index the constants from `first` on. Where a key comes twice the first counts, as it does for the JDK. */
static void index_pool(struct jfr_chunk *chunk, size_t first)
{
    enum { AHEAD = 8 };
    struct jfr_constant *constants = chunk->constants.items;
    size_t end = chunk->constants.count, kept = first;
    hash_index_reserve(&chunk->constant_index, end);
    for (size_t i = first; i < end; i++) {
        if (i + AHEAD < end)
            hash_index_prefetch(&chunk->constant_index,
                                hash_constant(constants[i].type, constants[i + AHEAD].key));
        if (jfr_find_constant(chunk, constants[i].type, constants[i].key) != INTERN_NONE)
            continue;
        hash_index_add(&chunk->constant_index, hash_constant(constants[i].type, constants[i].key),
                       (uint32_t)kept);
        constants[kept++] = constants[i];
    }
    chunk->constants.count = kept;
}

static void locate_constants(struct jfr_chunk *chunk, struct jfr_input *input)
{
    enum { TIME_DURATION_AND_LINK = 3 };
    for (int i = 0; i < TIME_DURATION_AND_LINK; i++)
        jfr_varint(input);
    jfr_byte(input);
    for (size_t pools = jfr_count(input); pools && !input->failed; pools--) {
        const struct jfr_type *type = jfr_type_of_id(&chunk->metadata, jfr_varint(input));
        size_t left = type ? jfr_count(input) : jfr_fail(input), first = chunk->constants.count;
        for (; left && !input->failed && !jfr_chunk_is_overworked(chunk); left--) {
            uint64_t key = jfr_varint(input);
            const uint8_t *start = input->at;
            jfr_skip(input, type);
            ARRAY_PUSH(chunk->constants,
                       (struct jfr_constant){type, key, (uint32_t)(start - chunk->bytes.items),
                                             (uint32_t)(input->at - start)});
        }
        if (jfr_chunk_is_overworked(chunk))
            return;
        index_pool(chunk, first);
    }
    chunk->damaged |= input->failed;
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
    chunk->extents = memory_zeroed(chunk->metadata.types.count, sizeof *chunk->extents);
    struct jfr_input events = events_from(chunk, HEADER_SIZE), fields;
    const struct jfr_type *type = NULL;
    uint64_t id;
    for (const uint8_t *start = events.at; next_event(chunk, &events, &id, &fields); start = events.at) {
        if (id == CONSTANTS_EVENT)
            locate_constants(chunk, &fields);
        type = type_of_event(chunk, id, type);
        if (type)
            widen(&chunk->extents[type - chunk->metadata.types.items], (struct jfr_input){start, events.at});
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
    free(chunk->extents);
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
        widen(&visit.events, chunk->extents[type - metadata->types.items]);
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

uint32_t jfr_constant_of(const struct jfr_chunk *chunk, const struct jfr_record *record,
                         enum jfr_field_name name)
{
    const struct jfr_field *field = jfr_field(record, name);
    return field && field->pooled ? jfr_find_constant(chunk, field->type, (uint64_t)jfr_number(record, name))
                                  : INTERN_NONE;
}

static struct jfr_input peek_bytes(const struct jfr_chunk *chunk, uint32_t id)
{
    if (id == INTERN_NONE)
        return (struct jfr_input){0};
    const uint8_t *start = chunk->bytes.items + chunk->constants.items[id].start;
    return (struct jfr_input){start, start + chunk->constants.items[id].size};
}

static struct jfr_input bytes_of_constant(struct jfr_chunk *chunk, uint32_t id)
{
    struct jfr_input bytes = peek_bytes(chunk, id);
    chunk->work += jfr_left(&bytes);
    return bytes;
}

static struct jfr_record read_record(const struct jfr_chunk *chunk, uint32_t constant, struct jfr_input input)
{
    struct jfr_record record;
    record.type = NULL;
    if (constant != INTERN_NONE)
        jfr_record_read(&record, &input, chunk->constants.items[constant].type);
    return record;
}

struct jfr_record jfr_peek_constant(const struct jfr_chunk *chunk, uint32_t constant)
{
    return read_record(chunk, constant, peek_bytes(chunk, constant));
}

struct jfr_record jfr_read_constant(struct jfr_chunk *chunk, uint32_t constant)
{
    return read_record(chunk, constant, bytes_of_constant(chunk, constant));
}

static bool starts_with_string(const struct jfr_type *type)
{
    return type->wire == WIRE_STRING ||
           (type->fields.count && type->fields.items->wire == WIRE_STRING && !type->fields.items->array);
}

void jfr_add_text(struct jfr_chunk *chunk, const struct jfr_record *record, enum jfr_field_name name,
                  struct text *text)
{
    const struct jfr_field *field = jfr_field(record, name);
    struct jfr_input input = {0};
    if (field && !field->array && starts_with_string(field->type))
        input = field->pooled ? bytes_of_constant(chunk, jfr_constant_of(chunk, record, name))
                              : jfr_bytes(record, name);
    if (jfr_left(&input) && *input.at == JFR_POOLED && chunk->string_type) {
        jfr_byte(&input);
        input = bytes_of_constant(chunk, jfr_find_constant(chunk, chunk->string_type, jfr_varint(&input)));
    }
    jfr_read_string(&input, text);
}

const char *jfr_text(struct jfr_chunk *chunk, const struct jfr_record *record, enum jfr_field_name name,
                     struct text *scratch)
{
    text_truncate(scratch, 0);
    jfr_add_text(chunk, record, name, scratch);
    return scratch->data;
}
