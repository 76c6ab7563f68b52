/* All that jflame concludes from a tree. Every output shows this one result, so they cannot disagree. */
#pragma once

#include "diff/judge/limits.h"
#include "diff/judge/setup_changes.h"
#include "diff/judge/starvation.h"
#include "diff/summary/sources.h"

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
    struct fitness fitness;
    finding_list findings; /* most important first */
    finding_list repeats;  /* the same causes, as another measure saw them; without words */
    struct comparison comparisons[MOST_MEASURES];
    struct starvation starvation;
    struct setup_changes setup; /* for `render`, the only side is compared with itself */
    struct sources sources;
    outcome_list limits;
    enum limit_standing standing; /* the worst of them */

    /* The words, which follow from all the above. */
    char *headline;
    char *rest; /* what the findings on the path leave of the change, as a line under them; or NULL */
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

/* A side's time to Ready in milliseconds, as the headline gives it: as measured if that was judged, or the
 * path. */
double result_ready_ms(const struct result *result, int side);

/* The one measure whose tiers every output gives; MEASURE_UNSTATED if there are none to give. */
measure_id result_tier_measure(const struct result *result);

/* The least overall change that the runs could have shown, by profiles or by time to Ready, as a share. */
double result_detectable(const struct result *result);

/* Whether a wait grew that may be the park after Ready, and no time to Ready settles that. */
static inline bool result_doubts_park(const struct result *result)
{
    return result->comparisons[MEASURE_WALL].park.growth && !result->ready.judged;
}

/* Whether the line about the rest follows this finding. */
static inline bool result_ends_path(const struct result *result, const struct finding *finding)
{
    return result->rest && finding->measure == MEASURE_PATH &&
           (finding == &ARRAY_LAST(result->findings) || finding[1].measure != MEASURE_PATH);
}

/* The change in that time, less the findings on the path. */
double result_rest_ms(const struct result *result);

/* What a side's weights are multiplied by to compare them: 1, unless shares are compared. */
double result_scale(const struct result *result, int side, measure_id measure);

/* What to call a frame that has no mark. */
const char *result_unmarked(const struct result *result, measure_id measure);
