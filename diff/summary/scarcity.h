/* Whether one side's start was short of CPU. */
#pragma once

#include "diff/summary/summary.h"

/* The startup thread's, in milliseconds; zeroed if the side's profiles cannot tell. */
struct runnable {
    double awake, ran;
    bool is_starved;
};

struct runnable runnable_time(const struct side_summary *side);

/* How long the container can have stood still; 0 unless that is enough to delay a start. */
double throttled_seconds_at_most(const struct facts *facts);
