/* What became of a limit, in words. Each returns a new string. */
#pragma once

#include "diff/result.h"

/* The findings must have their words. */
char *word_outcome(const struct result *result, const struct limit_outcome *outcome);

/* Why it cannot be judged, and what to do. */
char *word_obstacle(const struct limit_outcome *outcome);
