#include "diff/judge/speeds.h"

#include <math.h>

/* A stratum more standard deviations than this from the median has changed, and says nothing of speed. */
static const double steady_deviations = 2.5;

/* As a share of its squared mean, how much a stratum varies beyond counting noise. */
static const double stratum_dispersion = 0.01;

/* A branch holds at least this fraction of the Java code, so there are no more than this. */
enum { MOST_BRANCHES = 10 };

enum { STRATA = (ROLE_COUNT + MOST_BRANCHES) * ACTIVITY_COUNT };

struct ratio {
    double value, weight;
    bool is_prior;
};

/*
 * A run's speed against the mean run: the weighted median of its strata's ratios, refined by the mean of the
 * ratios near it. A weight is a ratio's precision, which levels off, so that no one stratum decides.
 */
static double speed_factor(const double *strata, const double *reference, double quantum)
{
    /* With few strata, one that changed could pass for the machine, so equal speed votes in the median. */
    const double weight_of_equal_speed = 50;
    struct ratio ratios[STRATA + 1] = {{1, weight_of_equal_speed, true}};
    size_t count = 1;
    double all = weight_of_equal_speed;
    for (size_t s = 0; s < STRATA; s++) {
        if (reference[s] > 0) {
            ratios[count] =
                (struct ratio){strata[s] / reference[s], 1 / (quantum / reference[s] + stratum_dispersion)};
            all += ratios[count++].weight;
        }
    }
    memory_sort(ratios, count, sizeof *ratios, memory_compare_doubles);
    double median = 0, below = 0, sum = 0, weight = 0;
    for (size_t i = 0; i < count && below < all / 2; below += ratios[i++].weight)
        median = ratios[i].value;
    for (size_t i = 0; i < count; i++) {
        if (!ratios[i].is_prior &&
            fabs(ratios[i].value - median) <= steady_deviations * median / sqrt(ratios[i].weight)) {
            sum += ratios[i].value * ratios[i].weight;
            weight += ratios[i].weight;
        }
    }
    return sum > 0 ? sum / weight : 1;
}

static bool is_plain_code(const struct leaf *leaf)
{
    return leaf->class.activity >= ACTIVITY_OWN_CODE && leaf->class.activity <= ACTIVITY_JDK;
}

uint8_t *find_branches_of_nodes(const struct trial *trial)
{
    const struct node *nodes = trial->tree->nodes.items;
    size_t count = trial->tree->nodes.count;
    double *weights = memory_zeroed(count, sizeof *weights), all = 0;
    TRIAL_EACH_RUN (run, trial) {
        for (size_t i = 0; i < run->leaf_count; i++) {
            double weight = is_plain_code(&run->leaves[i]) ? run->leaves[i].weight * run->share : 0;
            weights[run->leaves[i].node] += weight;
            all += weight;
        }
    }
    uint8_t *branches = memory_zeroed(count, sizeof *branches), found = 0;
    for (size_t node = count - 1; node > 0 && all; node--) {
        bool is_large = weights[node] * MOST_BRANCHES > all;
        if (is_large && !isinf(weights[node]))
            branches[node] = ++found;
        weights[nodes[node].parent] += is_large ? INFINITY : weights[node];
    }
    for (size_t node = 1; node < count; node++)
        branches[node] |= branches[nodes[node].parent];
    free(weights);
    return branches;
}

/* Outside a JVM there are no roles or activities, so leaves are dealt out by name. */
static size_t stratum_of(const struct tree *tree, const struct leaf *leaf, const uint8_t *branches)
{
    /* Or one large method that grew would carry all Java code with it. */
    if (is_plain_code(leaf) && branches[leaf->node])
        return (size_t)(ROLE_COUNT + branches[leaf->node] - 1) * ACTIVITY_COUNT + leaf->class.activity;
    if (tree->form.jvm || leaf->method == INTERN_NONE)
        return (size_t)leaf->class.role * ACTIVITY_COUNT + leaf->class.activity;
    const char *name = catalog_text(tree->catalog, leaf->method);
    return hash_bytes(name, strlen(name)) % STRATA;
}

void estimate_exposures(const struct trial *trial, const uint8_t *branches, double *exposures,
                        double *beside_loading)
{
    double(*strata)[STRATA] = memory_zeroed(trial->design.runs, sizeof *strata), reference[STRATA] = {0};
    TRIAL_EACH_RUN (run, trial) {
        for (size_t i = 0; i < run->leaf_count; i++) {
            /* The launch is one unseen stretch, which may hold a wait. */
            if (run->owners[i] != OWNER_NONE || run->leaves[i].class.state == STATE_WAITING ||
                run->leaves[i].class.activity == ACTIVITY_LAUNCH ||
                (trial->by_startup_thread && run->leaves[i].class.role > ROLE_APP))
                continue;
            size_t stratum = stratum_of(trial->tree, &run->leaves[i], branches);
            strata[run - trial->runs][stratum] += run->leaves[i].weight * run->scale;
            reference[stratum] += run->leaves[i].weight * run->share / 2;
        }
    }
    for (size_t r = 0; r < trial->design.runs; r++)
        exposures[r] = speed_factor(strata[r], reference, trial->runs[r].quantum) / trial->runs[r].quantum;
    for (size_t stratum = ACTIVITY_CLASS_LOADING; stratum < STRATA; stratum += ACTIVITY_COUNT)
        reference[stratum] = 0;
    for (size_t r = 0; r < trial->design.runs; r++)
        beside_loading[r] =
            speed_factor(strata[r], reference, trial->runs[r].quantum) / trial->runs[r].quantum;
    free(strata);
}
