/*
 * Work on several cores with the result of one. Each worker takes an item, works on it, and commits it. Only
 * the work overlaps, and commits happen in the order of taking, so sums, ids and first errors never depend on
 * timing.
 */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* What all pipelines share. They may nest: a core that one has no more use for joins another. */
struct cores {
    int count;
    atomic_int busy; /* besides the first */
};

struct range {
    size_t first, end;
};

struct pipeline {
    void *context;
    size_t item_size;                        /* items start zeroed, and are reused */
    bool (*take)(void *context, void *item); /* false when nothing is left */
    void (*work)(void *context, void *item);
    bool (*commit)(void *context, void *item); /* optional; after false, no later item is committed */
    void (*release)(void *item);               /* optional; called for each item at the end */
    /* Without `take`, an item starts with a range: the next `batch` of the numbers below `count`. */
    size_t count, batch;
};

/* Call both functions, side by side if a core is free. */
void pipeline_both(void (*first)(void *context), void (*second)(void *context), void *context,
                   struct cores *cores);

/* The calling thread is one of the workers; without `cores`, the only one. */
void pipeline_run(const struct pipeline *pipeline, struct cores *cores);
