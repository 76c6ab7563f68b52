#include "diff/judge/starvation.h"

#include <math.h>

int starved_side(const struct result *result)
{
    if (!result_has(result, MEASURE_CPU) || result->measure != MEASURE_WALL || result->normalized ||
        (result->verdict != VERDICT_SLOWER && result->verdict != VERDICT_FASTER))
        return -1;
    /* A frame blocked on a disk also has wall time without CPU time, but a lack of CPU slows them all. */
    bool uniform = false;
    ARRAY_EACH (finding, result->findings)
        uniform |= finding->kind == FINDING_OVERALL && finding->measure == MEASURE_WALL;
    if (!uniform)
        return -1;
    int slower = result->verdict == VERDICT_SLOWER ? AFTER : BEFORE;
    double wall[MAX_SIDES], cpu[MAX_SIDES];
    for (int side = BEFORE; side <= AFTER; side++) {
        wall[side] = result->sides[side].measures[MEASURE_WALL].states[ROLE_STARTUP][STATE_RUNNING];
        cpu[side] = result->sides[side].measures[MEASURE_CPU].roles[ROLE_STARTUP];
        if (!wall[side] || !cpu[side])
            return -1;
    }
    /* The intervals cancel in these ratios. */
    double wall_growth = wall[slower] / wall[!slower], cpu_growth = cpu[slower] / cpu[!slower];
    return wall_growth > 1.35 * fmax(cpu_growth, 1) ? slower : -1;
}

bool cpu_work_is_same(const struct result *result)
{
    const struct comparison *cpu = &result->comparisons[MEASURE_CPU];
    return cpu->made && cpu->whole[BEFORE] && fabs(log(cpu->whole[AFTER] / cpu->whole[BEFORE])) < log(1.3);
}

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
