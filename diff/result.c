#include "diff/result.h"

#include <math.h>

#include "diff/judge/verdict.h"
#include "diff/words/notes.h"
#include "diff/words/wording.h"

const char *const verdict_keys[VERDICT_NONE] = {"unchanged", "slower", "faster", "mixed"};

/* Wall time is what users wait for, unless every thread was idle. */
static enum measure default_measure(const struct result *result)
{
    static const enum measure preferred[] = {MEASURE_WALL, MEASURE_CPU, MEASURE_STEPS, MEASURE_OTHER};
    enum measure fallback = MEASURE_UNSTATED;
    for (size_t i = 0; i < COUNT_OF(preferred); i++) {
        if (!result_has(result, preferred[i]))
            continue;
        if (result_subject(result)->measures[preferred[i]].shown > 0)
            return preferred[i];
        fallback = fallback == MEASURE_UNSTATED ? preferred[i] : fallback;
    }
    return fallback == MEASURE_UNSTATED ? MEASURE_CPU : fallback;
}

static void drop_limits(struct result *result)
{
    ARRAY_EACH (outcome, result->limits)
        free(outcome->text);
    result->limits.count = 0;
    result->over_limit = false;
}

static void judge_limits(struct result *result, const limit_list *limits)
{
    ARRAY_EACH (limit, *limits) {
        struct limit_outcome outcome;
        struct error err;
        if (limit_judge(limit, result, &outcome, &err) < 0) {
            drop_limits(result);
            result->limit_error = memory_copy_string(err.message);
            return;
        }
        ARRAY_PUSH(result->limits, outcome);
        result->over_limit |= outcome.exceeded;
    }
}

int result_make(struct result *result, const struct tree *tree, const struct side *sides,
                const struct result_options *options, struct error *err)
{
    *result = (struct result){
        .tree = tree, .is_diff = tree->sides > 1, .normalized = options->normalize, .verdict = VERDICT_NONE};
    summarize_sides(result->sides, tree, sides);
    if (options->measure != MEASURE_UNSTATED && !result_has(result, options->measure))
        return error_set(
            err, "--measure %s: %s %s profile; leave the option out, or correct a wrong guess with --kind",
            measure_keys[options->measure], result->is_diff ? "a side has no" : "there is no",
            measure_keys[options->measure]);
    result->measure = options->measure != MEASURE_UNSTATED ? options->measure : default_measure(result);
    if (result->is_diff) {
        for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
            if (result_has(result, measure) &&
                (options->measure == MEASURE_UNSTATED || options->measure == measure))
                compare_measure(&result->comparisons[measure], tree, measure, options->normalize,
                                &result->findings);
        if (options->measure == MEASURE_UNSTATED && !options->skips_start)
            result->ready = ready_compare(&tree->facts[BEFORE], &tree->facts[AFTER], sides);
        decide_verdict(result);
        ARRAY_EACH (finding, result->findings)
            word_finding(result, finding);
        judge_limits(result, &options->limits);
    }
    result->headline = word_headline(result);
    write_notes(result);
    return 0;
}

void result_free(struct result *result)
{
    for (int side = 0; side < MAX_SIDES; side++)
        side_summary_free(&result->sides[side]);
    for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (result->comparisons[measure].made)
            trial_free(&result->comparisons[measure].trial);
    ARRAY_EACH (finding, result->findings)
        finding_free(finding);
    ARRAY_EACH (finding, result->repeats)
        finding_free(finding);
    ARRAY_EACH (note, result->notes)
        free(note->text);
    drop_limits(result);
    free(result->limits.items);
    free(result->limit_error);
    free(result->findings.items);
    free(result->repeats.items);
    free(result->notes.items);
    free(result->headline);
}

const char *result_unmarked(const struct result *result, enum measure measure)
{
    return result->comparisons[measure].trial.by_startup_thread ? "within noise, or not judged"
                                                                : "within noise";
}

double result_scale(const struct result *result, int side, enum measure measure)
{
    double before = result->sides[BEFORE].measures[measure].shown,
           own = result->sides[side].measures[measure].shown;
    return result->normalized && before && own ? before / own : 1;
}
