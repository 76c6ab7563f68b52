/* Pairs a frame that is gone with one that is new, where their names are akin and they do the same. */
#pragma once

#include "diff/match/census.h"

/* Both of a pair become shared. Returns whether there was any. */
bool match_renames(const struct census *census, struct matches *matches);
