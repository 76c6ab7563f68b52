/* How many classes each side's starts load. Counts repeat, so one run a side tells. */
#pragma once

#include "tree/tree.h"

struct class_count {
    double mean, least, most;
};

/* Returns whether both sides have a count, taken in the same way. */
bool class_counts_compare(const struct facts facts[MAX_SIDES], struct class_count counts[MAX_SIDES]);
