#include "base/intern.h"

#include <string.h>

enum { BLOCK_SIZE = 64 * 1024 };

void intern_init(struct intern *table)
{
    *table = (struct intern){0};
    hash_index_init(&table->index);
}

void intern_free(struct intern *table)
{
    free(table->strings.items);
    hash_index_free(&table->index);
    string_list_free(&table->blocks);
    *table = (struct intern){0};
}

uint32_t intern_find_hashed(const struct intern *table, const char *text, size_t length, uint64_t hash)
{
    struct hash_probe probe = hash_index_probe(&table->index, hash);
    for (uint32_t id; hash_index_next(&table->index, &probe, &id);) {
        const struct interned *known = &table->strings.items[id];
        if (known->length == length && memcmp(known->text, text, length) == 0)
            return id;
    }
    return INTERN_NONE;
}

uint32_t intern_find(const struct intern *table, const char *text, size_t length)
{
    return intern_find_hashed(table, text, length, hash_bytes(text, length));
}

char *intern_add_new(struct intern *table, size_t length, uint64_t hash)
{
    if (length >= table->spare_size) {
        table->spare_size = length + BLOCK_SIZE + table->bytes / 2;
        table->spare = memory_resize(NULL, table->spare_size, 1);
        ARRAY_PUSH(table->blocks, table->spare);
    }
    char *text = table->spare;
    text[length] = '\0';
    hash_index_add(&table->index, hash, (uint32_t)table->strings.count);
    ARRAY_PUSH(table->strings, (struct interned){text, length, hash});
    table->bytes += length;
    table->spare += length + 1;
    table->spare_size -= length + 1;
    return text;
}

uint32_t intern_add_hashed(struct intern *table, const char *text, size_t length, uint64_t hash)
{
    uint32_t id = intern_find_hashed(table, text, length, hash);
    if (id != INTERN_NONE)
        return id;
    memcpy(intern_add_new(table, length, hash), text, length);
    return (uint32_t)table->strings.count - 1;
}

static uint32_t find_hash(const struct intern *table, uint64_t hash)
{
    struct hash_probe probe = hash_index_probe(&table->index, hash);
    for (uint32_t id; hash_index_next(&table->index, &probe, &id);)
        if (table->strings.items[id].hash == hash)
            return id;
    return INTERN_NONE;
}

void intern_merge(struct intern *table, const struct intern *other, uint32_t *ids)
{
    enum { AHEAD = 8 };
    const struct interned *strings = other->strings.items;
    for (size_t i = 0; i < other->strings.count; i++) {
        if (i + AHEAD < other->strings.count)
            hash_index_prefetch(&table->index, strings[i + AHEAD].hash);
        ids[i] = find_hash(table, strings[i].hash);
        if (ids[i] != INTERN_NONE)
            continue;
        ids[i] = (uint32_t)table->strings.count;
        memcpy(intern_add_new(table, strings[i].length, strings[i].hash), strings[i].text, strings[i].length);
    }
}
