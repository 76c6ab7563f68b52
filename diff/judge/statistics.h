/* The two tests that judge a change. docs/method.md gives their formulas. */
#pragma once

#include <stddef.h>

/* Standard errors on each side of a 95% interval. */
static const double interval_errors = 1.96;

/* Added to a count, so that none has a logarithm too. */
static const double half_a_sample = 0.5;

/* Runs 0 to before - 1 are the before side; the rest are the after side. */
struct design {
    size_t before, runs;
};

struct count_test {
    double score; /* the likelihood ratio: chi-squared with one degree of freedom when nothing changed */
    int sign;
};

/*
 * Compare negative binomial rates: run r shows counts[r] samples where a rate of 1 would give exposures[r].
 * The over-dispersion is the prior's, pulled toward the spread of the repeats.
 */
struct count_test test_counts(struct design design, const double *counts, const double *exposures,
                              double prior);

struct mean_test {
    double difference, error; /* after less before, and its standard error */
};

/*
 * Compare the means of one value a run. Its spread is `prior_deviation` plus `sampling_variance`, pulled
 * toward the spread of the repeats.
 */
struct mean_test test_means(struct design design, const double *values, double prior_deviation,
                            double sampling_variance);

/* The median, and the standard deviation that the median distance from it implies. Half of the values may be
 * wild. */
struct robust_spread {
    double median, deviation;
};

struct robust_spread robust_spread(const double *values, size_t count);

/* The score that chance exceeds with this probability. */
double score_threshold(double probability);

/* The size that Student's t exceeds, to either side, with this probability. */
double student_threshold(double probability, size_t freedom);
