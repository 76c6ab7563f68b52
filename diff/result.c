#include "diff/result.h"

void result_free(struct result *result)
{
    for (int side = 0; side < MAX_SIDES; side++)
        side_summary_free(&result->sides[side]);
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++)
        claims_free(&result->comparisons[measure].claims);
    setup_changes_free(&result->setup);
    free(result->sources.rows.items);
    finding_list_free(&result->findings);
    finding_list_free(&result->repeats);
    ARRAY_EACH (note, result->notes)
        free(note->text);
    ARRAY_EACH (outcome, result->limits)
        free(outcome->text);
    free(result->limits.items);
    free(result->fitness.odd.items);
    free(result->limit_error);
    free(result->notes.items);
    free(result->headline);
    free(result->rest);
}

const char *result_unmarked(const struct result *result, measure_id measure)
{
    return measure == MEASURE_WALL && result->comparisons[measure].by_startup_thread
               ? "within noise, or not judged"
               : "within noise";
}

double result_scale(const struct result *result, int side, measure_id measure)
{
    double before = result->sides[BEFORE].measures[measure].shown,
           own = result->sides[side].measures[measure].shown;
    return result->normalized && before && own ? before / own : 1;
}

double result_ready_ms(const struct result *result, int side)
{
    return result->ready.judged ? 1000 * (side == BEFORE ? result->ready.before : result->ready.after)
                                : result->sides[side].measures[MEASURE_PATH].total;
}

measure_id result_tier_measure(const struct result *result)
{
    measure_id measure = measure_is_elapsed(result->measure) && result_has(result, MEASURE_CPU)
                             ? MEASURE_CPU
                             : result->measure;
    ARRAY_EACH (finding, result->findings)
        measure = finding->kind == FINDING_TIER ? finding->measure : measure;
    return result->tree->form.tiers && result_has(result, measure) &&
                   result_subject(result)->measures[measure].java
               ? measure
               : MEASURE_UNSTATED;
}

double result_detectable(const struct result *result)
{
    const struct comparison *comparison = &result->comparisons[result->measure];
    bool by_ready = result->ready.judged &&
                    (!comparison->made || result->ready.detectable < comparison->detectable_overall);
    return by_ready ? result->ready.detectable : comparison->detectable_overall;
}

double result_rest_ms(const struct result *result)
{
    double rest = result_ready_ms(result, AFTER) - result_ready_ms(result, BEFORE);
    ARRAY_EACH (finding, result->findings)
        rest -= finding->measure == MEASURE_PATH ? finding->after - finding->before : 0;
    return rest;
}
