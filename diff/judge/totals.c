#include "diff/judge/totals.h"

#include <math.h>

/* Of the log of the total, between runs of one build on a shared machine. */
static const double prior_deviation_of_total = 0.1;

double *sum_roles(const double *table, size_t runs, enum role end)
{
    double *row = memory_zeroed(runs, sizeof *row);
    for (size_t cell = 0; cell < end * runs; cell++)
        row[cell % runs] += table[cell];
    return row;
}

/*
 * Where a side has several batches, the batch is the repeat: three runs on one slow night are not three
 * pieces of evidence. Replaces the values with their batches' means.
 */
static struct design average_batches(const struct trial *trial, double *values)
{
    const struct trial_run *runs = trial->runs;
    struct design design = trial->design, batches = {0};
    if (runs[0].batch == runs[design.before - 1].batch &&
        runs[design.before].batch == runs[design.runs - 1].batch)
        return design;
    for (size_t first = 0, end = 0; first < design.runs; first = end) {
        double sum = 0;
        for (;
             end < design.runs && runs[end].batch == runs[first].batch && runs[end].side == runs[first].side;
             end++)
            sum += values[end];
        values[batches.runs++] = sum / (double)(end - first);
        batches.before += runs[first].side == BEFORE;
    }
    return batches;
}

struct mean_test test_totals(const struct trial *trial, const double *table, enum role end)
{
    size_t runs = trial->design.runs;
    double *row = sum_roles(table, runs, end), sampling = 0;
    for (size_t r = 0; r < runs; r++) {
        double weight = fmax(row[r], 0) + half_a_sample * trial->runs[r].quantum;
        /* One thread's ticks are not counted by chance, but only rounded. */
        sampling += pow(trial->runs[r].quantum / weight, trial->by_startup_thread ? 2 : 1) / (double)runs;
        row[r] = log(weight);
    }
    struct mean_test test = test_means(average_batches(trial, row), row, prior_deviation_of_total, sampling);
    free(row);
    return test;
}

static double mean_quantum(const struct trial *trial)
{
    double sum = 0;
    TRIAL_EACH_RUN (run, trial)
        sum += run->quantum;
    return sum / (double)trial->design.runs;
}

struct mean_test test_weights(const struct trial *trial, const double *row)
{
    double runs[] = {(double)trial->design.before, (double)(trial->design.runs - trial->design.before)};
    double means[] = {trial_mean(trial, row, BEFORE), trial_mean(trial, row, AFTER)}, typical = 0;
    /* The model's variance of each side, weighted as the standard error will weigh them. */
    for (int side = BEFORE; side <= AFTER; side++)
        typical += (means[side] * mean_quantum(trial) + pow(prior_deviation_of_total * means[side], 2)) *
                   runs[!side];
    return test_means(trial->design, row, 0, typical / (double)trial->design.runs);
}

void set_figures(const struct trial *trial, const double *row, struct finding *finding)
{
    struct mean_test test = test_weights(trial, row);
    finding->before = trial_mean(trial, row, BEFORE);
    finding->after = trial_mean(trial, row, AFTER);
    finding->low = test.difference - interval_errors * test.error;
    finding->high = test.difference + interval_errors * test.error;
}
