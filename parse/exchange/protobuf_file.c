#include "parse/exchange/protobuf_file.h"

#include "tree/limits.h"

enum { WIRE_NUMBER = 0, WIRE_BYTES = 2, WIRE_BITS = 3 };

static bool take_number(const uint8_t **at, const uint8_t *end, uint64_t *number)
{
    *number = 0;
    for (int shift = 0; *at < end && shift < 64; shift += 7) {
        *number |= (uint64_t)(**at & 0x7f) << shift;
        if (*(*at)++ < 0x80)
            return true;
    }
    return false;
}

/* Text can pass for fields by chance, but has none of the lowest control characters. */
static bool is_binary(const char *head, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if ((uint8_t)head[i] < '\t')
            return true;
    return false;
}

/* The messages of both formats have few fields, and each is a number or has a length. */
static bool opens_a_message(uint8_t tag)
{
    enum { LAST_FIELD = 10 };
    unsigned field = tag >> WIRE_BITS, wire = tag & ((1 << WIRE_BITS) - 1);
    return field && field <= LAST_FIELD && (wire == WIRE_NUMBER || wire == WIRE_BYTES);
}

/* OTLP has only the fields 1 and 2, and its first holds messages where pprof's holds numbers. */
enum protobuf_kind protobuf_kind_of(const char *head, size_t length)
{
    /* A bit for each of pprof's fields that may be of that wire type. */
    enum { BYTES_FIELDS = 0x287e, NUMBER_FIELDS = 0xf780, MESSAGE_FIELDS = 0x083e, LAST_FIELD = 15 };
    const uint8_t *at = (const uint8_t *)head, *end = at + length;
    bool is_pprof = false;
    int fields = 0, second_fields = 0;
    for (uint64_t size; at < end; fields++) {
        unsigned field = *at >> WIRE_BITS, wire = *at++ & ((1 << WIRE_BITS) - 1);
        unsigned allowed = wire == WIRE_BYTES ? BYTES_FIELDS : wire == WIRE_NUMBER ? NUMBER_FIELDS : 0;
        if (field > LAST_FIELD || !(allowed >> field & 1))
            return PROTOBUF_NONE;
        if (!take_number(&at, end, &size) || (wire == WIRE_BYTES && size > LIMIT_PROTOBUF_BYTES * 16ULL))
            break;
        second_fields += field == 2;
        is_pprof |= field > 2 || second_fields > 1 ||
                    (field == 1 && size && at < end && (*at & ((1 << WIRE_BITS) - 1)) == WIRE_NUMBER);
        if (MESSAGE_FIELDS >> field & 1 && size && at < end && !opens_a_message(*at))
            return PROTOBUF_NONE;
        if (wire == WIRE_BYTES)
            at += size < (size_t)(end - at) ? size : (size_t)(end - at);
    }
    if (at < end || !fields || (is_pprof && fields < 2) || !is_binary(head, length))
        return PROTOBUF_NONE;
    return is_pprof ? PROTOBUF_PPROF : PROTOBUF_OTLP;
}

static void *allocate(void *context, size_t size)
{
    enum { BLOCK_SIZE = 1 << 20, ALIGNMENT = sizeof(uint64_t) };
    struct protobuf_arena *arena = context;
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if ((arena->bytes += size) > LIMIT_PROTOBUF_MEMORY)
        return NULL;
    if (!arena->spare || size > arena->spare_size) {
        arena->spare_size = size > BLOCK_SIZE ? size : BLOCK_SIZE;
        arena->spare = memory_resize(NULL, arena->spare_size, 1);
        ARRAY_PUSH(arena->blocks, arena->spare);
    }
    arena->spare += size;
    arena->spare_size -= size;
    return arena->spare - size;
}

static void keep(void *context, void *block)
{
}

void *protobuf_file_read(struct source *source, const char *path,
                         const ProtobufCMessageDescriptor *descriptor, const char *damage,
                         struct protobuf_arena *arena, struct error *err)
{
    struct text bytes = {0};
    if (source_read_all(source, LIMIT_PROTOBUF_BYTES, &bytes, err) < 0) {
        free(bytes.data);
        return NULL;
    }
    ProtobufCAllocator allocator = {allocate, keep, arena};
    bool is_long = bytes.length > LIMIT_PROTOBUF_BYTES;
    void *message = is_long ? NULL
                            : protobuf_c_message_unpack(descriptor, &allocator, bytes.length,
                                                        (const uint8_t *)bytes.data);
    if (is_long || arena->bytes > LIMIT_PROTOBUF_MEMORY)
        error_set(
            err,
            "%s: the profile is larger than %u MB, or takes more than %u MB to decode; record for less time",
            path, LIMIT_PROTOBUF_BYTES >> 20, LIMIT_PROTOBUF_MEMORY >> 20);
    else if (!message)
        error_set(err, "%s: %s", path, damage);
    free(bytes.data);
    return message;
}

void protobuf_arena_free(struct protobuf_arena *arena)
{
    string_list_free(&arena->blocks);
}
