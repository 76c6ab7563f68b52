#include "diff/summary/scarcity.h"

#include <math.h>

/* cpu and wall come from different runs, so time awake must exceed CPU time by more than runs differ. */
static const double starved_factor = 1.5;

/* Of the time to Ready: a short stretch may be starved to no great effect. */
static const double least_starved_share = 0.2;

/*
 * Most containers with a limit are throttled for a moment. It delays a start if it lasts long, or if it is
 * noticeable and comes in many of the periods.
 */
static const double long_throttling_seconds = 1, noticeable_throttling_seconds = 0.1,
                    frequent_throttling_share = 0.1;

/* The scheduler's, as the kernel and Kubernetes set it. */
static const double period_seconds = 0.1;

struct runnable runnable_time(const struct side_summary *side)
{
    const struct measure_summary *cpu = &side->measures[MEASURE_CPU], *wall = &side->measures[MEASURE_WALL],
                                 *path = &side->measures[MEASURE_PATH];
    if (!cpu->runs || cpu->unit != UNIT_MS || !wall->runs || wall->unit != UNIT_MS)
        return (struct runnable){0};
    double awake = summary_awake(path->runs ? path : wall, ROLE_STARTUP),
           ran = path->runs ? path->states[ROLE_STARTUP][STATE_RUNNING] : cpu->roles[ROLE_STARTUP];
    return (struct runnable){
        awake, ran, ran && awake > starved_factor * ran && awake - ran >= least_starved_share * path->total};
}

/* The kernel adds up the time of each CPU that it held back, which can come to more than has passed. */
double throttled_seconds_at_most(const struct facts *facts)
{
    double seconds = facts_value(facts, FACT_THROTTLED_SECONDS),
           throttled = facts_value(facts, FACT_THROTTLED_PERIODS);
    if (facts_know(facts, FACT_THROTTLED_PERIODS))
        seconds = fmin(seconds, throttled * period_seconds);
    bool is_frequent = throttled > frequent_throttling_share * facts_value(facts, FACT_PERIODS);
    return seconds >= (is_frequent ? noticeable_throttling_seconds : long_throttling_seconds) ? seconds : 0;
}

/* While a thread is queued, some other runs; and the JVM's own others ran for no longer than their CPU time.
 */
bool machine_was_busy(const struct facts *facts)
{
    double own_rivals = facts_value(facts, FACT_CPU_SECONDS) - facts_value(facts, FACT_MAIN_CPU_SECONDS);
    return facts_know(facts, FACT_MAIN_QUEUED_SECONDS) && !throttled_seconds_at_most(facts) &&
           facts_value(facts, FACT_MAIN_QUEUED_SECONDS) - own_rivals >
               least_starved_share * facts_value(facts, FACT_READY_SECONDS);
}
