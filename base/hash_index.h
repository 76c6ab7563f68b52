/*
 * An open-addressing index from hashes to ids. It stores no keys: the owner keeps them in an array and checks
 * each candidate. A slot's place comes from the top bits of its tag, so growing is one sequential pass.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

struct hash_slot {
    uint32_t tag; /* 0 when free */
    uint32_t id;
};

struct hash_index {
    struct hash_slot *slots;
    size_t count, mask;
    unsigned shift;
};

struct hash_probe {
    size_t at;
    uint32_t tag;
};

void hash_index_init(struct hash_index *index);
void hash_index_free(struct hash_index *index);
void hash_index_reserve(struct hash_index *index, size_t count);
void hash_index_add(struct hash_index *index, uint64_t hash, uint32_t id);

static inline uint64_t hash_bytes(const void *bytes, size_t length)
{
    return XXH3_64bits(bytes, length);
}

/* Order matters, and for a fixed `second` no two values of `first` collide. */
static inline uint64_t hash_pair(uint64_t first, uint64_t second)
{
    return (((first << 27) | (first >> 37)) + second) * 0x9e3779b97f4a7c15U;
}

static inline struct hash_probe hash_index_probe(const struct hash_index *index, uint64_t hash)
{
    uint32_t tag = (uint32_t)(hash >> 32) | 1;
    return (struct hash_probe){tag >> index->shift, tag};
}

static inline void hash_index_prefetch(const struct hash_index *index, uint64_t hash)
{
    __builtin_prefetch(&index->slots[hash_index_probe(index, hash).at]);
}

/* Give the next id that may have the probed hash. */
static inline bool hash_index_next(const struct hash_index *index, struct hash_probe *probe, uint32_t *id)
{
    for (;;) {
        struct hash_slot slot = index->slots[probe->at];
        if (!slot.tag)
            return false;
        probe->at = (probe->at + 1) & index->mask;
        if (slot.tag == probe->tag) {
            *id = slot.id;
            return true;
        }
    }
}
