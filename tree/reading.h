/* What is settled for a whole run before its stacks are read. After this, reading them changes no catalog. */
#pragma once

#include "tree/plan.h"

enum thread_mode { THREADS_MERGED, THREADS_EACH, THREADS_NONE };

struct stack_options {
    enum thread_mode threads;
    size_t skip; /* frames to drop from the bottom of each stack */
};

struct reading {
    const struct catalog *catalog;
    const struct survey *survey;
    struct form form;
    struct stack_options options;
    uint32_t *thread_names; /* parallel to survey->threads */
    bool *listeners;   /* likewise, in a wall profile: its pool does little but wait on a lock or a socket */
    uint32_t no_stack; /* the name that stands for an empty stack */
};

struct reading reading_make(struct catalog *catalog, const struct survey *survey, struct form form,
                            struct stack_options options);
void reading_free(struct reading *reading);

/* Whether --include and --exclude let a stack with these traits through. */
static inline bool reading_keeps(const struct reading *reading, uint32_t traits)
{
    return !(traits & TRAIT_EXCLUDED) &&
           (traits & TRAIT_INCLUDED || !reading->catalog->options->include.count);
}
