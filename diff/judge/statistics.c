#include "diff/judge/statistics.h"

#include <math.h>
#include <string.h>

#include "base/memory.h"

/* Repeats that agree by luck may lower the prior dispersion to this share, but no further. */
static const double least_prior_share = 0.5;

/* A rate depends only weakly on its weights, so a few rounds settle it. */
enum { FITTING_ROUNDS = 4 };

/* No test asks for a score near this one (p = 1e-45); so many halvings of it leave 1e-10. */
enum { HIGHEST_SCORE = 200, HALVINGS = 40 };

/* How many degrees of freedom a prior is worth, beside the repeats' own. */
static const double prior_freedom = 5;

static double moderate(double prior, double observed, struct design design)
{
    double freedom = (double)design.runs - 2;
    return (prior_freedom * prior + freedom * observed) / (prior_freedom + freedom);
}

static double fit_rate(const double *counts, const double *exposures, size_t runs, double dispersion)
{
    double rate = 0;
    for (int round = 0; round < FITTING_ROUNDS; round++) {
        double count = 0, exposure = 0;
        for (size_t r = 0; r < runs; r++) {
            double weight = 1 / (1 + dispersion * rate * exposures[r]);
            count += weight * counts[r];
            exposure += weight * exposures[r];
        }
        rate = count / exposure;
    }
    return rate;
}

/* By the method of moments. */
static double estimate_dispersion(struct design design, const double *counts, const double *exposures,
                                  double prior)
{
    double excess = 0, scale = 0;
    for (int after = 0; after < 2; after++) {
        size_t first = after ? design.before : 0, runs = after ? design.runs - design.before : design.before;
        double rate = fit_rate(counts + first, exposures + first, runs, 0);
        double kept = (double)(runs - 1) / (double)runs;
        for (size_t r = first; r < first + runs; r++) {
            double mean = rate * exposures[r];
            excess += (counts[r] - mean) * (counts[r] - mean) - kept * mean;
            scale += kept * mean * mean;
        }
    }
    return scale > 0 ? fmax(moderate(prior, fmax(excess / scale, 0), design), least_prior_share * prior)
                     : prior;
}

struct count_test test_counts(struct design design, const double *counts, const double *exposures,
                              double prior)
{
    double dispersion = estimate_dispersion(design, counts, exposures, prior), shape = 1 / dispersion;
    double common = fit_rate(counts, exposures, design.runs, dispersion);
    double before = fit_rate(counts, exposures, design.before, dispersion);
    double after =
        fit_rate(counts + design.before, exposures + design.before, design.runs - design.before, dispersion);
    double ratio = 0;
    for (size_t r = 0; r < design.runs; r++) {
        double rate = r < design.before ? before : after;
        if (counts[r] > 0)
            ratio += counts[r] * log(rate / common);
        ratio -= (counts[r] + shape) * log((shape + rate * exposures[r]) / (shape + common * exposures[r]));
    }
    return (struct count_test){fmax(2 * ratio, 0), (after > before) - (after < before)};
}

struct mean_test test_means(struct design design, const double *values, double prior_deviation,
                            double sampling_variance)
{
    double runs[] = {(double)design.before, (double)(design.runs - design.before)}, means[2] = {0},
           squares = 0;
    for (size_t r = 0; r < design.runs; r++)
        means[r >= design.before] += values[r] / runs[r >= design.before];
    for (size_t r = 0; r < design.runs; r++)
        squares += pow(values[r] - means[r >= design.before], 2);
    double prior = prior_deviation * prior_deviation + sampling_variance;
    double variance = design.runs > 2 ? moderate(prior, squares / ((double)design.runs - 2), design) : prior;
    return (struct mean_test){means[1] - means[0], sqrt(variance * (1 / runs[0] + 1 / runs[1]))};
}

/* Sorts the values. */
static double median_of(double *values, size_t count)
{
    memory_sort(values, count, sizeof *values, memory_compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

struct robust_spread robust_spread(const double *values, size_t count)
{
    const double deviations_per_distance = 1.4826; /* of a normal distribution */
    double *copy = memcpy(memory_zeroed(count, sizeof *copy), values, count * sizeof *copy),
           median = median_of(copy, count);
    for (size_t i = 0; i < count; i++)
        copy[i] = fabs(copy[i] - median);
    struct robust_spread spread = {median, deviations_per_distance * median_of(copy, count)};
    free(copy);
    return spread;
}

double score_threshold(double probability)
{
    double low = 0, high = HIGHEST_SCORE;
    for (int round = 0; round < HALVINGS; round++) {
        double middle = (low + high) / 2;
        *(erfc(sqrt(middle / 2)) > probability ? &low : &high) = middle;
    }
    return high;
}

/* The chance that |t| < sqrt(freedom) * tan(angle): Abramowitz and Stegun, 26.7.3 and 26.7.4. */
static double student_within(double angle, size_t freedom)
{
    double cosine = cos(angle), term = freedom % 2 ? cosine : 1, sum = 0;
    for (size_t power = freedom % 2; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return freedom % 2 ? (angle + sin(angle) * sum) / M_PI_2 : sin(angle) * sum;
}

double student_threshold(double probability, size_t freedom)
{
    double low = 0, high = M_PI_2;
    for (int round = 0; round < HALVINGS; round++) {
        double middle = (low + high) / 2;
        *(1 - student_within(middle, freedom) > probability ? &low : &high) = middle;
    }
    return sqrt((double)freedom) * tan(high);
}
