#include "diff/result.h"

void result_free(struct result *result)
{
    for (int side = 0; side < MAX_SIDES; side++)
        side_summary_free(&result->sides[side]);
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++)
        claims_free(&result->comparisons[measure].claims);
    finding_list_free(&result->findings);
    finding_list_free(&result->repeats);
    ARRAY_EACH (note, result->notes)
        free(note->text);
    ARRAY_EACH (outcome, result->limits)
        free(outcome->text);
    free(result->limits.items);
    free(result->limit_error);
    free(result->notes.items);
    free(result->headline);
}

const char *result_unmarked(const struct result *result, measure_id measure)
{
    return result->comparisons[measure].by_startup_thread ? "within noise, or not judged" : "within noise";
}

double result_scale(const struct result *result, int side, measure_id measure)
{
    double before = result->sides[BEFORE].measures[measure].shown,
           own = result->sides[side].measures[measure].shown;
    return result->normalized && before && own ? before / own : 1;
}
