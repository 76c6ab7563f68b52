/* Three stages overlap: numbering the distinct stacks, reading the new ones' traces, and adding them. */
#include "parse/jfr/stacks.h"

#include "tree/limits.h"

enum { BATCH_SAMPLES = 512, BATCH_FRAMES = 1 << 18, PREFETCHED_STACKS = 16 };

struct batch {
    size_t count, fresh_count;
    size_t fetched, read; /* of the fresh stacks, those that have their constants and their traces */
    struct jfr_sample samples[BATCH_SAMPLES];
    uint32_t stack_ids[BATCH_SAMPLES];
    const struct jfr_sample *fresh[BATCH_SAMPLES]; /* the first sample of each new stack */
    uint32_t constants[BATCH_SAMPLES];
    struct jfr_trace traces[BATCH_SAMPLES];
    jfr_key_list frames;
};

struct planted {
    uint32_t stack, lane : 31;
    bool truncated : 1;
};

/* Without padding, so that it can be hashed and compared as bytes. */
struct stack_key {
    const struct jfr_gathering *gathering;
    uint64_t thread, trace, class_and_tlab;
};

struct planter {
    const struct jfr_planting *planting;
    /* for whoever takes the next batch */
    ARRAY(struct stack_key) keys; /* by stack */
    struct hash_index index;

    /* for whoever plants the next; in a cache line of its own, as both write often */
    _Alignas(64) ARRAY(struct planted) stacks;
    bool damaged;
    int status;
    struct error *err;
};

static struct stack_key key_of(const struct jfr_sample *sample)
{
    const struct jfr_stack *stack = &sample->stack;
    return (struct stack_key){sample->gathering, stack->thread, stack->trace,
                              stack->class << 1 | stack->outside_tlab};
}

static uint32_t number_stack(struct planter *planter, struct stack_key key, uint64_t hash)
{
    struct hash_probe probe = hash_index_probe(&planter->index, hash);
    uint32_t id;
    while (hash_index_next(&planter->index, &probe, &id))
        if (memcmp(&planter->keys.items[id], &key, sizeof key) == 0)
            return id;
    id = (uint32_t)planter->keys.count;
    hash_index_add(&planter->index, hash, id);
    ARRAY_PUSH(planter->keys, key);
    return id;
}

static bool take_batch(void *context, void *item)
{
    struct planter *planter = context;
    const struct jfr_planting *planting = planter->planting;
    struct batch *batch = item;
    uint64_t hashes[BATCH_SAMPLES];
    size_t count = 0;
    for (; count < BATCH_SAMPLES && planting->next(planting->context, &batch->samples[count]); count++) {
        struct stack_key key = key_of(&batch->samples[count]);
        hashes[count] = hash_bytes(&key, sizeof key);
        hash_index_prefetch(&planter->index, hashes[count]);
    }
    batch->count = count;
    batch->fresh_count = batch->fetched = batch->read = 0;
    for (size_t i = 0; i < count; i++) {
        size_t known = planter->keys.count;
        batch->stack_ids[i] = number_stack(planter, key_of(&batch->samples[i]), hashes[i]);
        if (batch->stack_ids[i] == known)
            batch->fresh[batch->fresh_count++] = &batch->samples[i];
    }
    return count;
}

static void fetch_traces(const struct jfr_speller *speller, struct batch *batch)
{
    uint64_t keys[PREFETCHED_STACKS];
    size_t count = 0;
    for (; count < PREFETCHED_STACKS && batch->fetched + count < batch->fresh_count; count++)
        keys[count] = batch->fresh[batch->fetched + count]->stack.trace;
    jfr_fetch_constants(speller->chunk, speller->trace_type, keys, count, batch->constants + batch->fetched);
    batch->fetched += count;
}

/* Very deep stacks take several rounds, which bounds the memory of a batch. */
static void read_traces(void *context, void *item)
{
    const struct jfr_speller *speller = ((struct planter *)context)->planting->speller;
    struct batch *batch = item;
    batch->frames.count = 0;
    for (; batch->read < batch->fresh_count && batch->frames.count < BATCH_FRAMES; batch->read++) {
        if (batch->read == batch->fetched)
            fetch_traces(speller, batch);
        struct jfr_trace *trace = &batch->traces[batch->read];
        *trace = jfr_read_trace(speller->chunk, batch->constants[batch->read],
                                batch->read ? trace - 1 : &(struct jfr_trace){0}, &batch->frames);
    }
}

static bool plant_stack(struct planter *planter, const struct batch *batch, size_t index)
{
    struct jfr_speller *speller = planter->planting->speller;
    const struct jfr_trace *trace = &batch->traces[index];
    struct run_builder *run = &batch->fresh[index]->gathering->run;
    jfr_spell_stack(speller, batch->fresh[index]->stack, trace, &batch->frames);
    long thread_id = frame_table_get(speller->frames, speller->path.items[0]).thread_id;
    ARRAY_PUSH(planter->stacks,
               (struct planted){run_builder_stack(run, speller->path.items, speller->path.count),
                                batch->fresh[index]->gathering->timed ? run_builder_lane(run, thread_id) : 0,
                                trace->truncated});
    planter->damaged |= trace->damaged;
    planter->status = planter->stacks.count > LIMIT_NODES ? run_builder_refuse_paths(run, planter->err)
                                                          : run_builder_check(run, planter->err);
    return planter->status == 0 && !jfr_chunk_is_overworked(speller->chunk);
}

static bool plant_batch(void *context, void *item)
{
    struct planter *planter = context;
    struct batch *batch = item;
    for (size_t i = 0; i < batch->fresh_count; i++) {
        if (i == batch->read)
            read_traces(planter, batch);
        if (!plant_stack(planter, batch, i))
            return false;
    }
    for (size_t i = 0; i < batch->count; i++) {
        const struct jfr_sample *sample = &batch->samples[i];
        struct planted stack = planter->stacks.items[batch->stack_ids[i]];
        struct run_builder *run = &sample->gathering->run;
        sample->gathering->truncated += stack.truncated ? sample->ticks : 0;
        if (sample->gathering->timed)
            run_builder_add_timed(run, &(struct sample){stack.lane, stack.stack, sample->weight,
                                                        sample->time_ms, sample->length_ms, sample->state});
        else
            run_builder_add(run, stack.stack, sample->weight);
        planter->status = run_builder_check(run, planter->err);
        if (planter->status < 0)
            return false;
    }
    return true;
}

static void release_batch(void *item)
{
    free(((struct batch *)item)->frames.items);
}

int jfr_plant(const struct jfr_planting *planting, struct error *err)
{
    struct planter planter = {planting, .err = err};
    hash_index_init(&planter.index);
    pipeline_run(&(struct pipeline){&planter, sizeof(struct batch), take_batch, read_traces, plant_batch,
                                    release_batch},
                 planting->cores);
    planting->speller->chunk->damaged |= planter.damaged;
    hash_index_free(&planter.index);
    free(planter.keys.items);
    free(planter.stacks.items);
    return planter.status;
}
