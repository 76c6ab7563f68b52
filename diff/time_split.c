#include "diff/time_split.h"

#include <math.h>

bool runnable_is_known(const struct result *result, int side)
{
    const struct measure_summary *measures = result->sides[side].measures;
    return measures[MEASURE_CPU].runs && measures[MEASURE_CPU].unit == UNIT_MS &&
           measures[MEASURE_WALL].runs && measures[MEASURE_WALL].unit == UNIT_MS;
}

struct time_split split_wall_time(const struct result *result, const struct tree *tree, uint32_t node,
                                  int side)
{
    struct weights wall = tree_weights(tree, node, side, MEASURE_WALL);
    double awake = wall.by_state[STATE_RUNNING];
    double ran =
        runnable_is_known(result, side) ? fmin(awake, tree_total(tree, node, side, MEASURE_CPU)) : awake;
    return (struct time_split){ran, awake - ran, fmax(wall.total - awake, 0)};
}
