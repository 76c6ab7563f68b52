/* Where the gain from more warm-up levels off. */
#pragma once

#include "diff/history/history.h"

/* LEVELLING_UNASKED unless the judged entries are amounts of warm-up, rather than nights. */
struct warm_up warm_up_judge(const struct history *history);

/* What serving the load cost an entry. */
double warm_up_cost(const struct history *history, measure_id measure, size_t index);
