/* The speed of each run against the mean run, from the parts of the profile that did not change. */
#pragma once

#include "diff/judge/trial.h"

/* A new array: each node's branch, from 1, or 0. A branch is a large call that holds no other large one. */
uint8_t *find_branches_of_nodes(const struct trial *trial);

/* For each run, the samples that a weight of 1 in the mean run would give; and the same, judged without class
 * loading. */
void estimate_exposures(const struct trial *trial, const uint8_t *branches, double *exposures,
                        double *beside_loading);
