/*
 * What a reader hands its samples to. It numbers frames with the recording's frame table, numbers stacks
 * here, and adds a weight or a timed sample to each.
 */
#pragma once

#include "base/error.h"
#include "tree/run.h"
#include "tree/trie.h"

struct run_builder {
    struct recording *recording;
    struct trie stacks;
    struct trace trace;     /* whose samples name their stacks as the reader does */
    struct intern lane_ids; /* the threads' ids as bytes, which numbers the lanes */
    size_t timed_samples;
};

enum { EMPTY_STACK };

void run_builder_init(struct run_builder *builder, struct recording *recording);
void run_builder_free(struct run_builder *builder);

/* The stack of these frames, outermost first, and the stack with one more frame than `caller`. */
static inline uint32_t run_builder_stack(struct run_builder *builder, const uint32_t *frames, size_t depth)
{
    return trie_descend(&builder->stacks, frames, depth);
}

static inline uint32_t run_builder_call(struct run_builder *builder, uint32_t caller, uint32_t frame)
{
    return trie_child(&builder->stacks, caller, frame);
}

/* A stack whose weights add up to 0 or less is left out. */
static inline void run_builder_add(struct run_builder *builder, uint32_t stack, double weight)
{
    builder->stacks.nodes.items[stack].weight += weight;
}

/* A sample of a format that has times. Its weight must be positive. */
struct sample {
    uint32_t lane, stack;
    double weight, start_ms, length_ms; /* see struct timed_sample */
    enum sample_state state;
};

uint32_t run_builder_lane(struct run_builder *builder, long thread_id);
void run_builder_add_timed(struct run_builder *builder, const struct sample *sample);

/* Whether all is within tree/limits.h. A reader asks as it goes. */
int run_builder_check(const struct run_builder *builder, struct error *err);

/* The error for more than LIMIT_NODES call paths. */
int run_builder_refuse_paths(const struct run_builder *builder, struct error *err);

/* Fill the run, which then is the caller's even on failure. Afterwards the builder can only be freed. */
int run_builder_write(struct run_builder *builder, struct run_header header, struct run *run,
                      struct error *err);

/* The same into a new last run of the recording. */
int run_builder_finish(struct run_builder *builder, struct run_header header, struct error *err);
