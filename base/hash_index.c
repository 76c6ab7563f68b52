#include "base/hash_index.h"

#include <string.h>

#include "base/memory.h"

enum { INITIAL_BITS = 10 };

static void allocate(struct hash_index *index, unsigned shift)
{
    size_t size = (size_t)1 << (32 - shift);
    index->slots = memory_zeroed(size, sizeof *index->slots);
    index->mask = size - 1;
    index->shift = shift;
}

static void place(struct hash_index *index, struct hash_slot slot)
{
    size_t at = slot.tag >> index->shift;
    while (index->slots[at].tag)
        at = (at + 1) & index->mask;
    index->slots[at] = slot;
}

void hash_index_init(struct hash_index *index)
{
    index->count = 0;
    allocate(index, 32 - INITIAL_BITS);
}

void hash_index_free(struct hash_index *index)
{
    free(index->slots);
    index->slots = NULL;
}

void hash_index_reserve(struct hash_index *index, size_t count)
{
    struct hash_index old = *index;
    unsigned shift = old.shift;
    while (count >= (size_t)1 << (31 - shift))
        shift--;
    if (shift == old.shift)
        return;
    allocate(index, shift);
    for (size_t i = 0; i <= old.mask; i++)
        if (old.slots[i].tag)
            place(index, old.slots[i]);
    free(old.slots);
}

void hash_index_add(struct hash_index *index, uint64_t hash, uint32_t id)
{
    if (++index->count > index->mask / 2)
        hash_index_reserve(index, index->count);
    place(index, (struct hash_slot){hash_index_probe(index, hash).tag, id});
}
