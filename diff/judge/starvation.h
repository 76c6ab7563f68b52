/* Whether a startup thread was kept from the CPU, which shows only in cpu and wall together. */
#pragma once

#include "diff/judge/compare.h"
#include "diff/judge/verdict.h"
#include "diff/summary/summary.h"

/* Zeroed, none was found. */
struct starvation {
    bool found;
    int side;       /* whose startup thread needs far more wall time for its CPU time than the other's does */
    bool same_work; /* both sides use about the same CPU in all */
};

struct starvation find_starvation(const struct side_summary *sides, const struct comparison *cpu,
                                  const struct decision *decision);
