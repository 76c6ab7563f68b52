/* The one step from what a side's recordings sampled to what their times show. */
#pragma once

#include "tree/catalog.h"

/*
 * Weigh the wall samples of each recording that has times. One that shows a start is also cut at its Ready,
 * and gains a run of the path to it. The others among the recordings may tell when Ready was.
 */
void starts_follow(struct catalog *catalog, struct recording *const *recordings, size_t count);
