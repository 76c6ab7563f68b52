/* Only like runs are repeats. Collapsed stacks do not say what they count, so their neighbours must tell. */
#pragma once

#include "tree/run_info.h"

/* A run that was guessed to be cpu is wall, if one that is about as parked was guessed to be wall. */
void repeats_agree_on_wall(struct run_info *runs, size_t count, const struct catalog *catalog,
                           const struct measure_options *options);

/* Of the runs of one measure on one side: the one that --merge summed from all the others, or NULL. */
const struct run_info *repeats_find_sum(const struct run_info *runs, size_t count);

/* Fails if two of them are named for different events. */
int repeats_require_one_event(const struct run_info *runs, size_t count, struct error *err);
