/* Scans a run on all cores, for its run_info. */
#pragma once

#include "tree/catalog.h"

/* The result does not depend on the order of adding. */
void thread_sums_add(struct thread_sums *thread, struct thread_sums more);

/* With its lists sorted. The run keeps it, since a report studies each run many times; any thread may ask. */
const struct scan *scan_run(const struct catalog *catalog, const struct run *run);
