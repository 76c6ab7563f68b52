/*
 * An index from hashes to ids. It stores no keys: the owner keeps them in an array and checks each candidate.
 * A bucket is one cache line, compared at once, so a miss costs no wrong guess of a branch. Its place comes
 * from the top bits of the tag, so growing is one sequential pass.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/memory.h"

/* The compiler makes SSE2 or NEON of it, which every x86-64 or arm64 has. */
typedef uint32_t hash_tags __attribute__((vector_size(16)));

/* It fills from the front, and overflows into the next. A free place has the tag 0. */
struct hash_bucket {
    hash_tags tags[2];
    uint32_t ids[8];
};

struct hash_index {
    struct hash_bucket *buckets;
    void *block; /* which holds them, aligned */
    size_t count, mask;
    unsigned shift;
};

struct hash_probe {
    const struct hash_bucket *bucket;
    uint32_t tag, matches;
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

static inline uint32_t hash_tag(uint64_t hash)
{
    return (uint32_t)(hash >> 32) | 1;
}

/* A bit for each place that has the tag. */
static inline uint32_t hash_bucket_match(const struct hash_bucket *bucket, uint32_t tag)
{
    hash_tags bits = ((bucket->tags[0] == tag) & (hash_tags){1, 2, 4, 8}) |
                     ((bucket->tags[1] == tag) & (hash_tags){16, 32, 64, 128});
    uint64_t halves[2];
    memcpy(halves, &bits, sizeof halves);
    return (uint32_t)((halves[0] | halves[1]) | (halves[0] | halves[1]) >> 32);
}

static inline struct hash_probe hash_index_probe(const struct hash_index *index, uint64_t hash)
{
    const struct hash_bucket *bucket = &index->buckets[hash_tag(hash) >> index->shift];
    return (struct hash_probe){bucket, hash_tag(hash), hash_bucket_match(bucket, hash_tag(hash))};
}

static inline void hash_index_prefetch(const struct hash_index *index, uint64_t hash)
{
    memory_prefetch(&index->buckets[hash_tag(hash) >> index->shift]);
}

/* Give the next id that may have the probed hash. */
static inline bool hash_index_next(const struct hash_index *index, struct hash_probe *probe, uint32_t *id)
{
    while (!probe->matches) {
        if (!probe->bucket->tags[1][3])
            return false;
        probe->bucket = &index->buckets[(size_t)(probe->bucket + 1 - index->buckets) & index->mask];
        probe->matches = hash_bucket_match(probe->bucket, probe->tag);
    }
    *id = probe->bucket->ids[__builtin_ctz(probe->matches)];
    probe->matches &= probe->matches - 1;
    return true;
}
