/* A renamed, wrapped or extracted method looks new, and its former self gone, though no work came or went. */
#pragma once

#include "diff/judge/scores.h"

/*
 * Dismiss a significant frame, and those that weigh the same, where the change is mostly work that another
 * frame lost or gained. Returns whether the anchor was dismissed.
 */
bool dismiss_moved_work(struct trial *trial, struct scores *scores, uint32_t anchor);
