/* Whether a startup thread was kept from the CPU, which shows only in cpu and wall together. */
#pragma once

#include "diff/result.h"

/* The side whose startup thread needs far more wall time for its CPU time than the other's does, or -1. */
int starved_side(const struct result *result);

/* Whether both sides use about the same CPU in all. */
bool cpu_work_is_same(const struct result *result);

/* How a stretch of wall time was spent. Without known intervals, all time awake counts as `ran`. */
struct time_split {
    double ran, runnable, waited;
};

/* Whether a side has cpu and wall in milliseconds, so that the one can be subtracted from the other. */
bool runnable_is_known(const struct result *result, int side);

struct time_split split_wall_time(const struct result *result, const struct tree *tree, uint32_t node,
                                  int side);
