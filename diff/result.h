/* All that jflame concludes from a tree. Every output shows this one result, so they cannot disagree. */
#pragma once

#include "diff/judge/limits.h"
#include "diff/judge/starvation.h"

struct note {
    const char *id;
    char *text;
    bool leads; /* it explains the verdict, so it comes before the findings and goes into the picture */
};

typedef ARRAY(struct note) note_list;

struct result_options {
    limit_list limits;
    bool normalize;
    bool skips_start;    /* so time to Ready is not what is being compared */
    const char *measure; /* the key of the only one to judge and draw, or NULL */
};

struct result {
    const struct tree *tree;
    bool is_diff, normalized;
    struct side_summary sides[MAX_SIDES];
    measure_id measure; /* that the headline is about and pictures show; result_has it, unless there are
                             only facts */

    enum verdict verdict;
    struct ready_change ready;
    finding_list findings; /* most important first */
    finding_list repeats;  /* the same causes, as another measure saw them; without words */
    struct comparison comparisons[MOST_MEASURES];
    struct starvation starvation;
    outcome_list limits;
    bool over_limit;

    /* The words, which follow from all the above. */
    char *headline;
    note_list notes;
    char *limit_error; /* why a limit cannot be judged, and then none is; otherwise NULL */
};

void result_free(struct result *result);

/* The side that `render` shows, or the after side. */
static inline const struct side_summary *result_subject(const struct result *result)
{
    return &result->sides[result->is_diff ? AFTER : BEFORE];
}

/* Whether every side has the measure. */
static inline bool result_has(const struct result *result, measure_id measure)
{
    return every_side_has(result->tree, measure);
}

/* "CPU", "wall time": a measure's name in a sentence. */
static inline const char *result_noun(const struct result *result, measure_id measure)
{
    return tree_measure(result->tree, measure)->noun;
}

/* Whether a side has cpu and wall in milliseconds, so that the one can be subtracted from the other. */
static inline bool result_knows_runnable(const struct result *result, int side)
{
    const struct measure_summary *measures = result->sides[side].measures;
    return measures[MEASURE_CPU].runs && measures[MEASURE_CPU].unit == UNIT_MS &&
           measures[MEASURE_WALL].runs && measures[MEASURE_WALL].unit == UNIT_MS;
}

static inline enum unit result_unit(const struct result *result, measure_id measure)
{
    return result->tree->columns[BEFORE][measure].unit;
}

/* What a side's weights are multiplied by to compare them: 1, unless shares are compared. */
double result_scale(const struct result *result, int side, measure_id measure);

/* What to call a frame that has no mark. */
const char *result_unmarked(const struct result *result, measure_id measure);
