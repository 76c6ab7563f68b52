#include "parse/jfr/constants.h"

#include "parse/jfr/strings.h"

static uint64_t hash_constant(const struct jfr_type *type, uint64_t key)
{
    return hash_pair(hash_pair(0, type->id), key);
}

uint32_t jfr_find_constant(const struct jfr_chunk *chunk, const struct jfr_type *type, uint64_t key)
{
    const struct jfr_holding *holding = jfr_holding(chunk, type);
    if (key < holding->by_key.count && holding->by_key.items[key])
        return holding->by_key.items[key] - 1;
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
    for (size_t i = 0; i < count; i++)
        constants[i] = type ? jfr_find_constant(chunk, type, keys[i]) : INTERN_NONE;
    uint64_t work = 0;
    for (size_t i = 0; i < count; i++)
        if (constants[i] != INTERN_NONE)
            memory_prefetch(&chunk->constants.items[constants[i]]);
    for (size_t i = 0; i < count; i++) {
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

/* Recorders mostly count their keys up, and then a table is quicker than the index. */
static void make_room_for_keys(struct jfr_holding *holding, const struct jfr_constant *constants,
                               size_t count)
{
    enum { SPARSEST = 8 };
    size_t had = holding->by_key.count, wanted = had;
    for (size_t i = 0; i < count; i++)
        if (constants[i].key >= wanted && constants[i].key < had + SPARSEST * count)
            wanted = constants[i].key + 1;
    ARRAY_RESERVE(holding->by_key, wanted);
    while (holding->by_key.count < wanted)
        holding->by_key.items[holding->by_key.count++] = 0;
}

/* Index the constants from `first` on. Where a key comes twice the first counts, as it does for the JDK. */
static void index_pool(struct jfr_chunk *chunk, size_t first)
{
    struct jfr_constant *constants = chunk->constants.items;
    size_t end = chunk->constants.count, kept = first;
    if (first == end)
        return;
    const struct jfr_type *type = constants[first].type;
    struct jfr_holding *holding = jfr_holding(chunk, type);
    make_room_for_keys(holding, constants + first, end - first);
    for (size_t i = first; i < end; i++) {
        uint64_t key = constants[i].key;
        if (jfr_find_constant(chunk, type, key) != INTERN_NONE)
            continue;
        if (key < holding->by_key.count)
            holding->by_key.items[key] = (uint32_t)kept + 1;
        else
            hash_index_add(&chunk->constant_index, hash_constant(type, key), (uint32_t)kept);
        constants[kept++] = constants[i];
    }
    chunk->constants.count = kept;
}

void jfr_locate_constants(struct jfr_chunk *chunk, struct jfr_input *input)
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
