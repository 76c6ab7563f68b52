/* Whether the starts so far answer the question. docs/method.md says why looking again and again is safe. */
#pragma once

#include "diff/judge/limits.h"
#include "diff/judge/pairs.h"

enum ending {
    ENDING_NOT_YET,
    ENDING_CHANGE_IS_CLEAR,
    ENDING_NO_CHANGE,
    ENDING_LIMITS_DECIDED,
    ENDING_RUNS_DONE,
    ENDING_BUDGET_SPENT,
};

/* Limits that are not on the time to Ready take no part: only profiles decide those. */
enum ending stopping_judge(const struct pairs *pairs, const limit_list *limits);
