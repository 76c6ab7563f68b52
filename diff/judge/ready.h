/* Time to Ready, judged against the spread of its repeats. */
#pragma once

#include "diff/judge/pairs.h"
#include "tree/run.h"

/* Zeroed, it was not judged. Times are in seconds. */
struct ready_change {
    bool judged;
    bool of_load;  /* both sides were timed under a load, and that is judged in place of Ready */
    int direction; /* 1 if later beyond noise, -1 if sooner, otherwise 0 */
    double before, after;
    double low, high;   /* the 95% interval of after - before */
    double detectable;  /* the least delay that these runs could have shown, as a share of before */
    struct pairs pairs; /* none unless the starts were judged as pairs */
};

struct ready_change ready_compare(const struct facts *before, const struct facts *after,
                                  const struct side *sides);
