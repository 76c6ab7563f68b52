/* From the findings of every measure to one verdict and one ranked list. */
#pragma once

#include "diff/result.h"

/* Sets the verdict and its deciding measure; ranks the findings, moving duplicates to `repeats`. */
void decide_verdict(struct result *result);
