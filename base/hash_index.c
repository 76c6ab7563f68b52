#include "base/hash_index.h"

enum { INITIAL_BITS = 6, MOST_A_BUCKET = 5 /* on average */ };

static void allocate(struct hash_index *index, unsigned shift)
{
    size_t count = (size_t)1 << (32 - shift), size = sizeof *index->buckets;
    index->block = memory_zeroed(count + 1, size);
    index->buckets = (struct hash_bucket *)((char *)index->block + -(uintptr_t)index->block % size);
    index->mask = count - 1;
    index->shift = shift;
}

static void place(struct hash_index *index, uint32_t tag, uint32_t id)
{
    size_t at = tag >> index->shift;
    uint32_t free_places;
    while (!(free_places = hash_bucket_match(&index->buckets[at], 0)))
        at = (at + 1) & index->mask;
    int first = __builtin_ctz(free_places);
    index->buckets[at].tags[first / 4][first % 4] = tag;
    index->buckets[at].ids[first] = id;
}

void hash_index_init(struct hash_index *index)
{
    index->count = 0;
    allocate(index, 32 - INITIAL_BITS);
}

void hash_index_free(struct hash_index *index)
{
    free(index->block);
    *index = (struct hash_index){0};
}

void hash_index_reserve(struct hash_index *index, size_t count)
{
    struct hash_index old = *index;
    unsigned shift = old.shift;
    while (count > (size_t)MOST_A_BUCKET << (32 - shift))
        shift--;
    if (shift == old.shift)
        return;
    allocate(index, shift);
    for (const struct hash_bucket *bucket = old.buckets; bucket <= old.buckets + old.mask; bucket++)
        for (int i = 0; i < 8 && bucket->tags[i / 4][i % 4]; i++)
            place(index, bucket->tags[i / 4][i % 4], bucket->ids[i]);
    free(old.block);
}

void hash_index_add(struct hash_index *index, uint64_t hash, uint32_t id)
{
    /* While it is small it grows fourfold, as moving costs more than the room. */
    if (++index->count > MOST_A_BUCKET * (index->mask + 1))
        hash_index_reserve(index, index->count * (index->count < 100000 ? 2 : 1));
    place(index, hash_tag(hash), id);
}
