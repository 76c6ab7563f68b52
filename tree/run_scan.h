/* What one pass over a run's stacks counts, of a part of the run or of all parts so far. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

/* Threads come and go in the depth-first order only when scheduling marks precede them. */
struct thread_sums {
    uint32_t spelling, traits;
    uint8_t thread_rule;
};

struct scan {
    ARRAY(struct thread_sums) threads;
    ARRAY(uint32_t) native_wrappers; /* with repeats */
    uint32_t traits;
    bool jvm, has_tiers, has_signatures;
    double parked, parked_in_vm, class_leaves;
};

static inline void scan_free(struct scan *scan)
{
    free(scan->threads.items);
    free(scan->native_wrappers.items);
}
