#include "diff/judge/ready.h"

#include <math.h>

#include "diff/judge/statistics.h"

/* Of the log of time to Ready, between runs of one build on a shared machine. */
static const double prior_deviation = 0.08;

/* The same as the overall test may spend. */
static const double false_alarm_rate = 0.002;

/* A pod can report 0 s, which has no logarithm. */
static const double shortest_seconds = 0.1;

/* Kubernetes cuts both timestamps to whole seconds, which gives their difference a variance of 1/6. */
static double rounding_variance(const struct facts *facts)
{
    double seconds = fmax(facts_value(facts, FACT_READY_SECONDS), shortest_seconds);
    return facts->of[FACT_READY_SECONDS].provenance == FROM_POD ? 1 / (6 * seconds * seconds) : 0;
}

static double count_batches(const struct side *side)
{
    double batches = 1;
    for (size_t i = 1; i < side->batches.count; i++)
        batches += side->batches.items[i] != side->batches.items[i - 1];
    return batches;
}

/* Where a side has several batches, the batch is the repeat, and the error is that much larger. */
static double widening_for_batches(const struct side *sides, struct design design)
{
    double before = count_batches(&sides[0]), after = count_batches(&sides[1]);
    double by_runs = 1 / (double)design.before + 1 / (double)(design.runs - design.before);
    return before + after > 2 ? sqrt(fmax((1 / before + 1 / after) / by_runs, 1)) : 1;
}

struct ready_change ready_compare(const struct facts *before, const struct facts *after,
                                  const struct side *sides)
{
    if (!facts_know(before, FACT_READY_SECONDS) || !facts_know(after, FACT_READY_SECONDS))
        return (struct ready_change){0};
    ARRAY(double) logs = {0};
    const struct facts *both[] = {before, after};
    for (size_t side = 0; side < COUNT_OF(both); side++)
        ARRAY_EACH (seconds, both[side]->of[FACT_READY_SECONDS].runs)
            ARRAY_PUSH(logs, log(fmax(*seconds, shortest_seconds)));
    struct design design = {before->of[FACT_READY_SECONDS].runs.count, logs.count};
    struct mean_test test = test_means(design, logs.items, prior_deviation,
                                       (rounding_variance(before) + rounding_variance(after)) / 2);
    test.error *= widening_for_batches(sides, design);
    free(logs.items);
    double least = sqrt(score_threshold(false_alarm_rate)) * test.error;
    struct ready_change change = {true, .before = facts_value(before, FACT_READY_SECONDS),
                                  .after = facts_value(after, FACT_READY_SECONDS),
                                  .detectable = expm1(least)};
    if (fabs(test.difference) > least && test.difference * (change.after - change.before) > 0)
        change.direction = test.difference > 0 ? 1 : -1;
    change.low = change.after * exp(-interval_errors * test.error) - change.before;
    change.high = change.after * exp(interval_errors * test.error) - change.before;
    return change;
}
