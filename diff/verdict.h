/* From the findings of every measure to one verdict and one ranked list. */
#pragma once

#include "diff/result.h"

/* Sets the verdict and its deciding measure; ranks the findings, and drops those that repeat a cause. */
void decide_verdict(struct result *result);
