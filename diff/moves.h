/* A renamed, wrapped or extracted method looks new, and its former self gone, though no work came or went. */
#pragma once

#include "diff/scores.h"

/* Whether a frame feature's change is mostly work that another frame lost or gained. */
bool is_moved_work(struct trial *trial, const struct scores *scores, uint32_t feature);
