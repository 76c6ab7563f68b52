#include "diff/judge/starvation.h"

#include <math.h>

/* Runs of one build differ by about this factor in CPU time, so within it the work is the same. */
static const double same_work_factor = 1.3;

/* Wall time must outgrow CPU time by more than such noise could. */
static const double starved_factor = 1.35;

/* A frame blocked on a disk also has wall time without CPU time, but a lack of CPU slows them all. */
static bool wall_changed_everywhere(const struct decision *decision)
{
    ARRAY_EACH (finding, decision->findings)
        if (finding->kind == FINDING_OVERALL && finding->measure == MEASURE_WALL)
            return true;
    return false;
}

static bool is_same_work(const struct comparison *cpu)
{
    return cpu->whole[BEFORE] && fabs(log(cpu->whole[AFTER] / cpu->whole[BEFORE])) < log(same_work_factor);
}

struct starvation find_starvation(const struct side_summary *sides, const struct comparison *cpu,
                                  const struct decision *decision)
{
    ARRAY_EACH (finding, decision->findings)
        if (finding->starved)
            return (struct starvation){true, finding->explained > 0 ? AFTER : BEFORE, is_same_work(cpu)};
    if (decision->measure != MEASURE_WALL || !wall_changed_everywhere(decision) ||
        (decision->verdict != VERDICT_SLOWER && decision->verdict != VERDICT_FASTER))
        return (struct starvation){0};
    double awake[MAX_SIDES], ran[MAX_SIDES];
    for (int side = BEFORE; side <= AFTER; side++) {
        awake[side] = summary_awake(&sides[side].measures[MEASURE_WALL], ROLE_STARTUP);
        ran[side] = sides[side].measures[MEASURE_CPU].roles[ROLE_STARTUP];
        if (!awake[side] || !ran[side])
            return (struct starvation){0};
    }
    /* The intervals cancel in these ratios. */
    int slower = decision->verdict == VERDICT_SLOWER ? AFTER : BEFORE;
    double wall_growth = awake[slower] / awake[!slower], cpu_growth = ran[slower] / ran[!slower];
    return (struct starvation){
        .found = wall_growth > starved_factor * fmax(cpu_growth, 1),
        .side = slower,
        .same_work = is_same_work(cpu),
    };
}
