#include "diff/judge/scores.h"

#include <math.h>

#include "diff/judge/speeds.h"

/* A new method of this many samples is always found. The halvings search below it, to a billionth. */
enum { SURELY_FOUND_SAMPLES = 1000, HALVINGS = 30 };

/* The chance of a false alarm that each family of tests may spend. */
static const double group_alarm_rate = 0.003, frame_alarm_rate = 0.002;

/* Variance beyond counting noise, as a share of the squared mean. One collection more or less is normal. */
static const double prior_dispersion = 0.01, prior_dispersion_of_gc = 0.02;

/* A collector and the thread that it holds up. */
enum { FEWEST_IN_A_PAUSE = 2 };

/* A change must also show before the speed factors are taken out, though only at p = 0.01. */
static const double raw_threshold = 6.6;

/* And this much of it between the median runs, or it is one run's mishap. */
static const double typical_share = 0.4;

static bool runs_another_jdk(const struct tree *tree)
{
    const char *before = statements_usual(&tree->facts[BEFORE].statements, TOPIC_JDK),
               *after = statements_usual(&tree->facts[AFTER].statements, TOPIC_JDK);
    return before && after && strtol(before, NULL, 10) != strtol(after, NULL, 10);
}

/*
 * Samples in no activity, or only in the JDK, are mostly stacks that could not be walked. The wall time of
 * the JVM's own work depends on the scheduler, and a start waits for it only through the startup thread.
 */
static bool is_tested(const struct scores *scores, struct feature feature)
{
    const struct trial *trial = scores->trial;
    /* Another JDK does its work in other methods, so that is judged by its callers and its activity. */
    if (feature.kind == FEATURE_FRAME && scores->other_jdk)
        return trial->tree->catalog->names.items[feature.id].origin > ORIGIN_JDK;
    bool is_role = feature.kind == FEATURE_ROLE;
    if (feature.kind == FEATURE_FRAME || feature.kind == FEATURE_TIER || !trial->tree->form.jvm)
        return feature.kind == FEATURE_FRAME;
    if (!is_role && (feature.id == ACTIVITY_OTHER || feature.id == ACTIVITY_JDK))
        return false;
    /* Whose code a frame is goes by its own name, which on one side may be shaded. */
    if (!is_role && trial->tree->matches &&
        (feature.id == ACTIVITY_OWN_CODE || feature.id == ACTIVITY_FRAMEWORK))
        return false;
    bool is_background = is_role ? feature.id > ROLE_APP && feature.id != ROLE_GC
                                 : feature.id == ACTIVITY_JIT || feature.id == ACTIVITY_VM;
    /* That thread as a whole is the overall test. */
    return !(trial->by_startup_thread && (is_background || (is_role && feature.id == ROLE_STARTUP)));
}

static struct count_test test_row(const struct trial *trial, const double *row, const double *exposures,
                                  double prior, bool waits)
{
    double *counts = memory_zeroed(2 * trial->design.runs, sizeof *counts),
           *equal_speeds = counts + trial->design.runs;
    for (size_t r = 0; r < trial->design.runs; r++) {
        equal_speeds[r] = 1 / (waits ? trial->runs[r].tick : trial->runs[r].quantum);
        counts[r] = fmax(row[r], 0) * equal_speeds[r];
    }
    struct count_test test = test_counts(trial->design, counts, exposures ? exposures : equal_speeds, prior);
    free(counts);
    return test;
}

struct count_test scores_test_alone(const struct scores *scores, const double *row, double dispersion)
{
    return test_row(scores->trial, row, NULL, dispersion ? dispersion : prior_dispersion, false);
}

static bool is_typical(const struct trial *trial, const double *row, double change)
{
    struct design design = trial->design;
    double medians = robust_spread(row + design.before, design.runs - design.before).median -
                     robust_spread(row, design.before).median;
    return medians / change >= typical_share;
}

static struct score score_row(const struct scores *scores, const double *row, double prior, bool waits)
{
    double change = trial_change(scores->trial, row);
    if (!change || fabs(change) < scores->trial->least_effect)
        return (struct score){0};
    struct count_test raw = test_row(scores->trial, row, NULL, prior, waits),
                      adjusted = waits ? raw : test_row(scores->trial, row, scores->exposures, prior, false);
    return adjusted.sign * change <= 0 || raw.score < raw_threshold || !is_typical(scores->trial, row, change)
               ? (struct score){0}
               : (struct score){adjusted.score, adjusted.sign, false};
}

/*
 * Class loading is what most starts slow by, so it gets a test of its own. A steady sampler counts so large a
 * part more evenly than chance would, which many repeats can show and the test of counts cannot assume.
 */
static struct score score_loading_share(const struct scores *scores, const double *row)
{
    enum { ENOUGH_SAMPLES = 20 };
    const double prior_deviation = 0.05, errors = 3.1, raw_errors = 1;
    const struct trial *trial = scores->trial;
    size_t runs = trial->design.runs;
    double *shares = memory_zeroed(2 * runs, sizeof *shares), *raw = shares + runs, sampling = 0;
    for (size_t r = 0; r < runs; r++) {
        double count = fmax(row[r], 0) / trial->runs[r].quantum + half_a_sample;
        raw[r] = log(count * trial->runs[r].quantum);
        shares[r] = log(count / scores->exposures_beside_loading[r]);
        sampling += 1 / count / (double)runs;
    }
    struct mean_test share = test_means(trial->design, shares, prior_deviation, sampling),
                     alone = test_means(trial->design, raw, prior_deviation, sampling);
    free(shares);
    double change = trial_change(trial, row);
    int sign = change > 0 ? 1 : -1;
    if (sampling > 1. / ENOUGH_SAMPLES || fabs(change) < trial->least_effect || sign * share.difference < 0 ||
        sign * alone.difference < raw_errors * alone.error || !is_typical(trial, row, change))
        return (struct score){0};
    return (struct score){scores->group_threshold * pow(share.difference / share.error / errors, 2), sign};
}

static void score_features(struct scores *scores)
{
    const struct trial *trial = scores->trial;
    for (uint32_t f = 0; f < trial->features.count; f++) {
        struct feature feature = trial->features.items[f];
        bool gc = f == ROLE_GC || f == FIRST_ACTIVITY_FEATURE + ACTIVITY_GC;
        struct score *score = &scores->of[f];
        *score = (struct score){0};
        if (is_tested(scores, feature))
            *score = score_row(scores, scores_row(scores, f), gc ? prior_dispersion_of_gc : prior_dispersion,
                               scores->waits[f]);
        /* A collection's threads all work in the same instants, which a wall tick counts once for each. */
        if (gc && trial->measure == MEASURE_WALL)
            score->value /= fmax(fmin(facts_value(&trial->tree->facts[BEFORE], FACT_GC_THREADS),
                                      facts_value(&trial->tree->facts[AFTER], FACT_GC_THREADS)),
                                 FEWEST_IN_A_PAUSE);
        if (f == FIRST_ACTIVITY_FEATURE + ACTIVITY_CLASS_LOADING && trial->measure == MEASURE_CPU &&
            score->value <= scores->group_threshold)
            *score = score_loading_share(scores, scores_row(scores, f));
        score->significant =
            !scores->dismissed[f] && score->value > (feature.kind == FEATURE_FRAME ? scores->frame_threshold
                                                                                   : scores->group_threshold);
    }
}

/* Frames that always occur together have the same counts, and are one test. */
static double count_distinct_tests(const struct scores *scores, uint32_t first, size_t end)
{
    const struct trial *trial = scores->trial;
    struct intern rows;
    intern_init(&rows);
    float *rounded = memory_zeroed(trial->design.runs, sizeof *rounded);
    for (uint32_t f = first; f < end; f++) {
        const double *row = scores_row(scores, f);
        for (size_t r = 0; r < trial->design.runs; r++)
            rounded[r] = (float)row[r];
        if (is_tested(scores, trial->features.items[f]) &&
            fmax(trial_mean(trial, row, BEFORE), trial_mean(trial, row, AFTER)) >= trial->least_effect)
            intern_add(&rows, (const char *)rounded, trial->design.runs * sizeof *rounded);
    }
    double tests = fmax((double)rows.strings.count, 1);
    intern_free(&rows);
    free(rounded);
    return tests;
}

static bool *find_waits(struct trial *trial, const double *table)
{
    bool *waits = memory_zeroed(trial->features.count, sizeof *waits);
    if (!measure_is_elapsed(trial->measure))
        return waits;
    trial_claim_states(trial, 1U << STATE_WAITING, OWNER_NONE, OWNER_SUSPECT);
    double *waiting = trial_count(trial, OWNER_SUSPECT, NULL);
    trial_claim_all(trial, OWNER_SUSPECT, OWNER_NONE);
    for (size_t f = 0, runs = trial->design.runs; f < trial->features.count; f++)
        waits[f] = trial_change(trial, waiting + f * runs) / trial_change(trial, table + f * runs) > 0.5;
    free(waiting);
    return waits;
}

void scores_init(struct scores *scores, struct trial *trial, double *table)
{
    *scores = (struct scores){
        .trial = trial,
        .table = table,
        .other_jdk = runs_another_jdk(trial->tree),
        .of = memory_zeroed(trial->features.count, sizeof *scores->of),
        .dismissed = memory_zeroed(trial->features.count, sizeof *scores->dismissed),
        .waits = find_waits(trial, table),
        .branches = find_branches_of_nodes(trial),
        .exposures = memory_zeroed(trial->design.runs, sizeof *scores->exposures),
        .exposures_beside_loading = memory_zeroed(trial->design.runs, sizeof *scores->exposures),
    };
    scores->group_threshold =
        score_threshold(group_alarm_rate / count_distinct_tests(scores, 0, FIRST_TIER_FEATURE));
    scores->frame_threshold = score_threshold(
        frame_alarm_rate / count_distinct_tests(scores, FIRST_FRAME_FEATURE, trial->features.count));
    estimate_exposures(trial, scores->branches, scores->exposures, scores->exposures_beside_loading);
    score_features(scores);
}

void scores_free(struct scores *scores)
{
    free(scores->table);
    free(scores->of);
    free(scores->dismissed);
    free(scores->waits);
    free(scores->branches);
    free(scores->exposures);
    free(scores->exposures_beside_loading);
}

void scores_remove(struct scores *scores, uint8_t owner)
{
    trial_add(scores->trial, owner, -1, scores->table);
    if (!scores->sets_aside)
        estimate_exposures(scores->trial, scores->branches, scores->exposures,
                           scores->exposures_beside_loading);
    score_features(scores);
}

void scores_set_aside(struct scores *scores, uint8_t owner)
{
    scores->sets_aside = true;
    scores_remove(scores, owner);
}

void scores_take_back(struct scores *scores, uint8_t owner)
{
    trial_add(scores->trial, owner, 1, scores->table);
    trial_claim_all(scores->trial, owner, OWNER_NONE);
    scores->sets_aside = false;
}

void scores_dismiss(struct scores *scores, uint32_t feature)
{
    scores->dismissed[feature] = true;
    scores->of[feature].significant = false;
}

double scores_least_new_method(const struct scores *scores)
{
    const struct trial *trial = scores->trial;
    double *row = memory_zeroed(trial->design.runs, sizeof *row), low = 0, high = 0;
    TRIAL_EACH_RUN (run, trial)
        high = fmax(high, fmax(trial->totals[run->side], SURELY_FOUND_SAMPLES * run->quantum));
    for (int round = 0; round < HALVINGS; round++) {
        double middle = (low + high) / 2;
        for (size_t r = trial->design.before; r < trial->design.runs; r++)
            row[r] = middle;
        bool found = score_row(scores, row, prior_dispersion, false).value > scores->frame_threshold;
        *(found ? &high : &low) = middle;
    }
    free(row);
    return high;
}
