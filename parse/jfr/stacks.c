#include "parse/jfr/stacks.h"

#include "base/pipeline.h"

enum { BATCH_STACKS = 256, BATCH_FRAMES = 1 << 18, PREFETCHED_STACKS = 16 };

/* Traces are read on any core, and spelled and added in order. */
struct batch {
    struct jfr_tally *tallies;
    size_t count, read;
    struct jfr_trace traces[BATCH_STACKS];
    jfr_key_list frames;
};

struct planter {
    struct jfr_stacks *stacks;
    struct jfr_speller *speller;
    const struct recording *recording;
    struct error *err;
    size_t taken;
    int status;
};

void jfr_stacks_init(struct jfr_stacks *stacks)
{
    *stacks = (struct jfr_stacks){0};
    hash_index_init(&stacks->index);
}

void jfr_stacks_free(struct jfr_stacks *stacks)
{
    free(stacks->tallies.items);
    hash_index_free(&stacks->index);
}

uint32_t jfr_stacks_find(struct jfr_stacks *stacks, struct jfr_stack stack, struct trie *trie)
{
    uint64_t keys[] = {(uintptr_t)trie, stack.thread, stack.trace, stack.class, stack.outside_tlab};
    uint64_t hash = hash_bytes(keys, sizeof keys);
    struct hash_probe probe = hash_index_probe(&stacks->index, hash);
    uint32_t id;
    while (hash_index_next(&stacks->index, &probe, &id))
        if (stacks->tallies.items[id].hash == hash)
            return id;
    id = (uint32_t)stacks->tallies.count;
    hash_index_add(&stacks->index, hash, id);
    ARRAY_PUSH(stacks->tallies, (struct jfr_tally){hash, stack, trie});
    return id;
}

static bool take_batch(void *context, void *item)
{
    struct planter *planter = context;
    struct batch *batch = item;
    size_t left = planter->stacks->tallies.count - planter->taken;
    if (!left)
        return false;
    batch->tallies = planter->stacks->tallies.items + planter->taken;
    batch->count = left < BATCH_STACKS ? left : BATCH_STACKS;
    batch->read = 0;
    planter->taken += batch->count;
    return true;
}

static void prefetch_traces(const struct jfr_speller *speller, const struct batch *batch)
{
    uint64_t keys[PREFETCHED_STACKS];
    size_t count = 0;
    for (; count < PREFETCHED_STACKS && batch->read + count < batch->count; count++)
        keys[count] = batch->tallies[batch->read + count].stack.trace;
    if (speller->trace_type)
        jfr_prefetch_constants(speller->chunk, speller->trace_type, keys, count);
}

/* Very deep stacks take several rounds, which bounds the memory of a batch. */
static void read_traces(void *context, void *item)
{
    const struct jfr_speller *speller = ((struct planter *)context)->speller;
    struct batch *batch = item;
    batch->frames.count = 0;
    for (; batch->read < batch->count && batch->frames.count < BATCH_FRAMES; batch->read++) {
        if (batch->read % PREFETCHED_STACKS == 0)
            prefetch_traces(speller, batch);
        batch->traces[batch->read] =
            jfr_read_trace(speller, batch->tallies[batch->read].stack.trace, &batch->frames);
    }
}

static bool plant_batch(void *context, void *item)
{
    struct planter *planter = context;
    struct jfr_speller *speller = planter->speller;
    struct batch *batch = item;
    for (size_t i = 0; i < batch->count; i++) {
        if (i == batch->read)
            read_traces(planter, batch);
        struct jfr_tally *tally = &batch->tallies[i];
        jfr_spell_stack(speller, tally->stack, &batch->traces[i], &batch->frames);
        tally->truncated = batch->traces[i].truncated;
        tally->node = trie_descend(tally->trie, speller->path.items, speller->path.count);
        tally->trie->nodes.items[tally->node].weight += tally->weight;
        planter->status = trie_check_limits(tally->trie, planter->recording, planter->err);
        if (planter->status < 0 || jfr_chunk_is_overworked(speller->chunk))
            return false;
    }
    return true;
}

static void release_batch(void *item)
{
    free(((struct batch *)item)->frames.items);
}

int jfr_stacks_plant(struct jfr_stacks *stacks, struct jfr_speller *speller, struct cores *cores,
                     const struct recording *recording, struct error *err)
{
    struct planter planter = {stacks, speller, recording, err};
    pipeline_run(&(struct pipeline){&planter, sizeof(struct batch), take_batch, read_traces, plant_batch,
                                    release_batch},
                 cores);
    return planter.status;
}
