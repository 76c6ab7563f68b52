/* What one pass over a run's stacks counts, on all cores, for its run_info. */
#pragma once

#include "tree/catalog.h"

/* Threads come and go in the depth-first order only when scheduling marks precede them. */
struct thread_sums {
    uint32_t spelling, traits;
    uint8_t thread_rule;
};

/* The result does not depend on the order of adding. */
void thread_sums_add(struct thread_sums *thread, struct thread_sums more);

/* Of a part of the run, or of all parts so far. */
struct scan {
    ARRAY(struct thread_sums) threads;
    ARRAY(uint32_t) native_wrappers; /* with repeats */
    uint32_t traits;
    bool jvm, has_tiers, has_signatures;
    double parked, parked_in_vm, class_leaves;
};

/* With its lists sorted. The run keeps it, since a report studies each run many times; any thread may ask. */
const struct scan *scan_run(const struct catalog *catalog, const struct run *run);
void scan_free(struct scan *scan);
