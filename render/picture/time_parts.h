/* How the time in a box was spent: its bands of colour, and its lines in a tooltip. */
#pragma once

#include "diff/result.h"

/* Left to right. The viewer counts on the first two. */
enum { TIME_RAN, TIME_RUNNABLE, TIME_PAUSED, TIME_WAITED, TIME_PART_COUNT };

struct time_part {
    const char *label, *phrase; /* in a table, and in a sentence */
    int swatch;                 /* SWATCH_NONE for the frame's own colours */
    unsigned states;            /* a bit for each that counts as this part */
};

extern const struct time_part time_parts[TIME_PART_COUNT];

/* For the first two parts together, where they cannot be told apart. */
#define AWAKE_LABEL "running or runnable"

static inline bool measure_has_time_parts(measure_id measure)
{
    return measure_is_elapsed(measure);
}

/* The measure that bounds how long a side's frames ran, or MEASURE_UNSTATED. */
measure_id time_ran_bound(const struct result *result, measure_id measure, int side);

/* Whether TIME_RUNNABLE is known; if not, TIME_RAN holds it too. */
static inline bool time_tells_runnable(const struct result *result, measure_id measure, int side)
{
    return result->sides[side].measures[measure].knows_starved ||
           time_ran_bound(result, measure, side) != MEASURE_UNSTATED;
}

struct time_spent {
    double parts[TIME_PART_COUNT];
};

/*
 * Of the result's measure. `tree` is the result's, or a view of it. Where cpu profiles bound how long a
 * thread ran, its frames share the rest in proportion, so that they add up to the thread.
 */
struct time_spent time_spent_in(const struct result *result, const struct tree *tree, uint32_t node,
                                int side);
