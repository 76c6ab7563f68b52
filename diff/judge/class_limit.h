/* --fail-over classes=2%. Counts of classes repeat, so one run a side decides it. */
#pragma once

#include "diff/judge/limits.h"

struct limit_outcome judge_classes(const struct limit *limit, const struct limit_evidence *evidence);
