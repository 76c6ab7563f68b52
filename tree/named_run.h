/* What is settled for a whole run before its stacks are read. After this, reading them changes no catalog. */
#pragma once

#include "tree/plan.h"

enum thread_mode { THREADS_MERGED, THREADS_EACH, THREADS_NONE };

struct stack_options {
    enum thread_mode threads;
    bool keeps_profiler; /* its own frames */
    size_t skip;         /* frames to drop from the bottom of each stack */
};

struct named_run {
    const struct catalog *catalog;
    const struct run_info *info;
    struct form form;
    struct stack_options options;
    uint32_t *thread_names; /* parallel to info->threads */

    uint32_t no_stack; /* the name that stands for an empty stack */
};

struct named_run named_run_make(struct catalog *catalog, const struct run_info *info, struct form form,
                                struct stack_options options);
void named_run_free(struct named_run *named);

/* Whether --include and --exclude let a stack with these traits through. */
static inline bool named_run_keeps(const struct named_run *named, uint32_t traits)
{
    return !(traits & TRAIT_EXCLUDED) && (traits & TRAIT_INCLUDED || !named->catalog->options->include.count);
}
