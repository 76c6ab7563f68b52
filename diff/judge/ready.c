#include "diff/judge/ready.h"

#include <math.h>

#include "diff/judge/statistics.h"
#include "diff/summary/scarcity.h"

/* The same as the overall test may spend. */
static const double false_alarm_rate = 0.002;

/* Pairs measure their own spread, so no wrong prior can make their two tests spend more than these. */
static const double paired_false_alarm_rate = 0.002, main_cpu_false_alarm_rate = 0.002;

/* Of the log of a load's time, which depends on how far the JIT has got; and of any time on a busy machine.
 */
static const double load_prior_deviation = 0.12, busy_prior_deviation = 0.3;

/* Two pairs may agree by luck, and their interval would then look sure. */
enum { FEWEST_PAIRS = 3 };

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

/* `difference`, the least that counts and the 95% margin are in logs. */
static struct ready_change judge_change(double before, double after, double difference, double least,
                                        double margin)
{
    struct ready_change change = {true,
                                  .before = before,
                                  .after = after,
                                  .low = after * exp(-margin) - before,
                                  .high = after * exp(margin) - before,
                                  .detectable = expm1(least)};
    if (fabs(difference) > least && difference * (after - before) > 0)
        change.direction = difference > 0 ? 1 : -1;
    return change;
}

static struct ready_change compare_means(const struct facts *before, const struct facts *after,
                                         const struct side *sides, enum fact fact)
{
    ARRAY(double) logs = {0};
    const struct facts *both[] = {before, after};
    for (size_t side = 0; side < COUNT_OF(both); side++)
        ARRAY_EACH (seconds, both[side]->of[fact].runs)
            ARRAY_PUSH(logs, log(fmax(*seconds, shortest_seconds)));
    struct design design = {before->of[fact].runs.count, logs.count};
    double prior = machine_was_busy(before) || machine_was_busy(after) ? busy_prior_deviation
                   : fact == FACT_LOAD_SECONDS                         ? load_prior_deviation
                                                                       : ready_prior_deviation;
    struct mean_test test =
        test_means(design, logs.items, prior, (rounding_variance(before) + rounding_variance(after)) / 2);
    test.error *= widening_for_batches(sides, design);
    free(logs.items);
    return judge_change(facts_value(before, fact), facts_value(after, fact), test.difference,
                        sqrt(score_threshold(false_alarm_rate)) * test.error, interval_errors * test.error);
}

/*
 * The main thread's CPU time has half the noise, since it leaves out the luck of the run queue. Where it has
 * surely moved the same way, the 95% interval is enough.
 */
static double least_for_pairs(const struct pairs *pairs, const struct facts *before,
                              const struct facts *after)
{
    struct pairs cpu = pairs_compare_main_cpu(&before->starts, &after->starts, pairs->in_lockstep);
    bool cpu_agrees = cpu.difference * pairs->difference > 0 &&
                      fabs(cpu.difference) > pairs_margin(&cpu, main_cpu_false_alarm_rate);
    return pairs_margin(pairs, cpu_agrees ? outside_interval : paired_false_alarm_rate);
}

struct ready_change ready_compare(const struct facts *before, const struct facts *after,
                                  const struct side *sides)
{
    enum fact fact = facts_timed(before);
    bool of_load = fact == FACT_LOAD_SECONDS;
    if (!facts_know(before, fact) || !facts_know(after, fact) || fact != facts_timed(after))
        return (struct ready_change){0};
    struct ready_change unpaired = compare_means(before, after, sides, fact);
    unpaired.of_load = of_load;
    struct pairs pairs = pairs_compare(&before->starts, &after->starts);
    double least = least_for_pairs(&pairs, before, after);
    /* A few pairs can show only a gross change, which the usual spread of starts often shows better. */
    if (pairs.count < FEWEST_PAIRS || (pairs.count < ENOUGH_PAIRS && expm1(least) >= unpaired.detectable))
        return unpaired;
    struct ready_change change = judge_change(pairs.before, pairs.after, pairs.difference, least,
                                              pairs_margin(&pairs, outside_interval));
    change.pairs = pairs;
    change.of_load = of_load;
    return change;
}
