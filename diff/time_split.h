/* Wall time as running, runnable and waiting, which shows only in cpu and wall together. */
#pragma once

#include "diff/result.h"

/* How a stretch of wall time was spent. Without known intervals, all time awake counts as `ran`. */
struct time_split {
    double ran, runnable, waited;
};

/* Whether a side has cpu and wall in milliseconds, so that the one can be subtracted from the other. */
bool runnable_is_known(const struct result *result, int side);

struct time_split split_wall_time(const struct result *result, const struct tree *tree, uint32_t node,
                                  int side);
