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

static void fill_place(struct hash_bucket *bucket, int place, uint32_t tag, uint32_t id)
{
    bucket->tags[place / 4][place % 4] = tag;
    bucket->ids[place] = id;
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
    /* Reading a bucket just after writing to it would stall, so the places in use are counted aside. */
    uint8_t *used = memory_zeroed(index->mask + 1, sizeof *used);
    for (const struct hash_bucket *bucket = old.buckets; bucket <= old.buckets + old.mask; bucket++) {
        for (int i = 0; i < 8 && bucket->tags[i / 4][i % 4]; i++) {
            uint32_t tag = bucket->tags[i / 4][i % 4];
            size_t at = tag >> shift;
            while (used[at] == 8)
                at = (at + 1) & index->mask;
            fill_place(&index->buckets[at], used[at]++, tag, bucket->ids[i]);
        }
    }
    free(used);
    free(old.block);
}

void hash_index_add(struct hash_index *index, uint64_t hash, uint32_t id)
{
    /* While it is small it grows fourfold, as moving costs more than the room. */
    if (++index->count > MOST_A_BUCKET * (index->mask + 1))
        hash_index_reserve(index, index->count * (index->count < 500000 ? 2 : 1));
    size_t at = hash_tag(hash) >> index->shift;
    uint32_t free_places;
    while (!(free_places = hash_bucket_match(&index->buckets[at], 0)))
        at = (at + 1) & index->mask;
    fill_place(&index->buckets[at], __builtin_ctz(free_places), hash_tag(hash), id);
}
