/* Distinct strings, numbered from 0 in order of arrival. Their addresses hold until the table is freed. */
#pragma once

#include "base/hash_index.h"
#include "base/memory.h"

#define INTERN_NONE UINT32_MAX

struct interned {
    const char *text; /* NUL-terminated */
    size_t length;
    uint64_t hash;
};

struct intern {
    ARRAY(struct interned) strings;
    struct hash_index index;
    string_list blocks;
    char *spare;
    size_t spare_size;
    size_t bytes; /* of all strings together */
};

void intern_init(struct intern *table);
void intern_free(struct intern *table);

/* INTERN_NONE if the table lacks the text. */
uint32_t intern_find(const struct intern *table, const char *text, size_t length);
uint32_t intern_find_hashed(const struct intern *table, const char *text, size_t length, uint64_t hash);

/* Room for a string that the table is known to lack. It gets the next id, and the caller writes it. */
char *intern_add_new(struct intern *table, size_t length, uint64_t hash);

/* `hash` depends on the text alone, as hash_bytes() does. */
uint32_t intern_add_hashed(struct intern *table, const char *text, size_t length, uint64_t hash);

static inline uint32_t intern_add(struct intern *table, const char *text, size_t length)
{
    return intern_add_hashed(table, text, length, hash_bytes(text, length));
}

/* Add all of another table's strings, and give their ids here. Two with one hash count as the same. */
void intern_merge(struct intern *table, const struct intern *other, uint32_t *ids);

static inline const char *intern_text(const struct intern *table, uint32_t id)
{
    return table->strings.items[id].text;
}
