/* Whether one side's start was short of CPU. */
#pragma once

#include "diff/summary/summary.h"

/* The startup thread's, in milliseconds; zeroed if the side's profiles cannot tell. */
struct runnable {
    double awake, ran;
    bool is_starved;
};

struct runnable runnable_time(const struct side_summary *side);

/* Of a thread's time awake. The viewer has this too; tests/data/drawing-rules.json holds both alike. */
static inline double share_without_cpu(double awake, double cpu)
{
    return awake > cpu ? (awake - cpu) / awake : 0;
}

/* How long the container can have stood still; 0 unless that is enough to delay a start. */
double throttled_seconds_at_most(const struct facts *facts);

/* Whether other processes kept the main thread from a CPU. Only `record` has the figures to tell. */
bool machine_was_busy(const struct facts *facts);
