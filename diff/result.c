#include "diff/result.h"

#include <math.h>

#include "diff/judge/verdict.h"
#include "diff/words/notes.h"
#include "diff/words/wording.h"

const char *const verdict_keys[VERDICT_NONE] = {"unchanged", "slower", "faster", "mixed"};

/* Wall time is what users wait for, unless every thread was idle. */
static measure_id default_measure(const struct result *result)
{
    measure_id fallback = MEASURE_UNSTATED;
    for (measure_id rank = 0; rank < MOST_MEASURES; rank++) {
        measure_id measure = rank == 0 ? MEASURE_WALL : rank == 1 ? MEASURE_CPU : rank;
        if (!result_has(result, measure))
            continue;
        if (result_subject(result)->measures[measure].shown > 0)
            return measure;
        fallback = fallback == MEASURE_UNSTATED ? measure : fallback;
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
    measure_id only =
        options->measure ? measures_find(&tree->catalog->measures, options->measure) : MEASURE_UNSTATED;
    if (options->measure && (only == MEASURE_UNSTATED || !result_has(result, only)))
        return error_set(
            err, "--measure %s: %s %s profile; leave the option out, or correct a wrong guess with --kind",
            options->measure, result->is_diff ? "a side has no" : "there is no", options->measure);
    result->measure = options->measure ? only : default_measure(result);
    if (result->is_diff) {
        for (measure_id measure = 0; measure < MOST_MEASURES; measure++)
            if (result_has(result, measure) && (!options->measure || only == measure))
                compare_measure(&result->comparisons[measure], tree, measure, options->normalize,
                                &result->findings);
        if (!options->measure && !options->skips_start)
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
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++)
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

const char *result_unmarked(const struct result *result, measure_id measure)
{
    return result->comparisons[measure].trial.by_startup_thread ? "within noise, or not judged"
                                                                : "within noise";
}

double result_scale(const struct result *result, int side, measure_id measure)
{
    double before = result->sides[BEFORE].measures[measure].shown,
           own = result->sides[side].measures[measure].shown;
    return result->normalized && before && own ? before / own : 1;
}
