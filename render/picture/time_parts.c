#include "render/picture/time_parts.h"

#include <math.h>

#include "render/picture/swatches.h"

const struct time_part time_parts[TIME_PART_COUNT] = {
    [TIME_RAN] = {"ran", "ran", SWATCH_NONE, 1U << STATE_RUNNING},
    [TIME_RUNNABLE] = {"runnable, but no CPU", "runnable without a CPU", SWATCH_RUNNABLE,
                       1U << STATE_STARVED},
    [TIME_PAUSED] = {"paused by the JVM", "paused", SWATCH_PAUSED, 1U << STATE_PAUSED},
    [TIME_WAITED] = {"waited", "waited", SWATCH_WAITING, 1U << STATE_WAITING | 1U << STATE_IDLE},
};

measure_id time_ran_bound(const struct result *result, measure_id measure, int side)
{
    return measure == MEASURE_WALL && result_knows_runnable(result, side) &&
                   !result->sides[side].measures[measure].knows_starved
               ? MEASURE_CPU
               : MEASURE_UNSTATED;
}

struct time_spent time_spent_within(struct time_spent seen, double most_ran)
{
    double ran = fmin(seen.parts[TIME_RAN], most_ran);
    seen.parts[TIME_RUNNABLE] += seen.parts[TIME_RAN] - ran;
    seen.parts[TIME_RAN] = ran;
    return seen;
}

struct time_spent time_spent_in(const struct result *result, const struct tree *tree, uint32_t node, int side)
{
    struct weights weights = tree_weights(tree, node, side, result->measure);
    struct time_spent seen = {0};
    for (int part = 0; part < TIME_PART_COUNT; part++)
        for (enum state state = 0; state < STATE_COUNT; state++)
            if (time_parts[part].states >> state & 1 && tree_shows(tree, state))
                seen.parts[part] += weights.by_state[state];
    measure_id bound = time_ran_bound(result, result->measure, side);
    return bound == MEASURE_UNSTATED ? seen : time_spent_within(seen, tree_total(tree, node, side, bound));
}
