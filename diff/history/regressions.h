/* Follows each regression of a judged history until it is fixed. */
#pragma once

#include "diff/history/history.h"

void regressions_follow(struct history *history);

/* The entry at which it came; of a drift, the one at which it began. */
static inline size_t regression_start(const struct regression *regression)
{
    const struct step *step = regression->step;
    return step->kind == STEP_DRIFT ? step->before.first : step->after.first;
}
