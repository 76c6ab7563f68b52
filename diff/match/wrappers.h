/* Finds lone frames that only pass on a call which the other side makes directly. */
#pragma once

#include "diff/match/census.h"

/* Returns whether there was any. */
bool match_wrappers(const struct census *census, struct matches *matches);
