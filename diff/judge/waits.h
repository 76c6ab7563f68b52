/* Waits in wall profiles that have no path, which stacks alone cannot place in the start. */
#pragma once

#include "diff/judge/finding.h"
#include "diff/judge/scores.h"

/* Drop the findings from `first` on that are waits of other threads, unless they can have delayed anything.
 */
void drop_idle_waits(const struct scores *scores, finding_list *findings, size_t first);

/* A park that is taken to come after Ready, but may not, and that grew beyond noise. */
struct doubtful_park {
    double growth;   /* 0 if there is none */
    uint32_t caller; /* a name */
};

struct doubtful_park find_doubtful_park(const struct scores *scores);
