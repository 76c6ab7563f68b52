#include "record/stopping.h"

#include <math.h>

/* The chance of error that one look may take. All looks together take about five times as much. */
static const double early_look_rate = 0.0002;

/* A change's size is clear when its 95% interval reaches no further than this share of it, to either side. */
static const double clear_size_share = 0.15;

/* Nobody acts on a smaller change, so an interval within it ends the search. */
static const double negligible_change = 0.01;

static bool is_on_ready(const struct limit *limit)
{
    return limit->what ? strcmp(limit->what, "ready") == 0 : limit->measure == MEASURE_UNSTATED;
}

enum ending stopping_judge(const struct pairs *pairs, const limit_list *limits)
{
    /* With an even count, each side has gone first equally often. */
    if (pairs->count < ENOUGH_PAIRS || pairs->count % 2 || pairs->needs_starts_alone)
        return ENDING_NOT_YET;
    double sure = pairs_margin(pairs, early_look_rate), likely = pairs_margin(pairs, outside_interval);
    size_t judged = 0, decided = 0;
    ARRAY_EACH (limit, *limits) {
        double allowed = log1p(limit->is_time ? limit->allowed / (1000 * pairs->before) : limit->allowed);
        judged += is_on_ready(limit);
        decided += is_on_ready(limit) && fabs(pairs->difference - allowed) > sure;
    }
    if (judged)
        return decided == judged ? ENDING_LIMITS_DECIDED : ENDING_NOT_YET;
    double size = fabs(pairs->difference);
    if (size > sure && likely <= clear_size_share * size)
        return ENDING_CHANGE_IS_CLEAR;
    return size + likely < negligible_change ? ENDING_NO_CHANGE : ENDING_NOT_YET;
}
