/*
 * Work on several cores with the result of one. Each worker takes an item, works on it, and commits it. Only
 * the work overlaps, and commits happen in the order of taking, so sums, ids and first errors never depend on
 * timing.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct pipeline {
    void *context;
    size_t item_size;                        /* items start zeroed, and are reused */
    bool (*take)(void *context, void *item); /* false when nothing is left */
    void (*work)(void *context, void *item);
    bool (*commit)(void *context, void *item); /* false stops the pipeline: later items are not committed */
    void (*release)(void *item);               /* optional; called for each item at the end */
};

/* The calling thread is one of the workers. */
void pipeline_run(const struct pipeline *pipeline, unsigned workers);

/* The cores that this process may run on. */
unsigned pipeline_usable_cores(void);
