/* A side's work over time, for recordings whose samples have timestamps. */
#pragma once

#include "tree/interpret.h"

enum { TIMELINE_MOST_SLICES = 40 };

/* Sums over the runs. */
struct slice {
    double roles[ROLE_COUNT], tiers[TIER_COUNT]; /* milliseconds of running samples */
    double paused_ms;
    double recorded_ms; /* of this slice's length, how much the runs cover */
};

struct timeline {
    size_t count; /* of slices; 0 if the side has no timestamps */
    measure_id measure;
    double start_ms, slice_ms; /* the same for all sides */
    struct slice slices[TIMELINE_MOST_SLICES];
};

/* To a round length, so that an axis has round labels. */
double round_time_up(double least);

/* Choose the measure and the slices for each side of the plan. */
void timelines_start(struct timeline *timelines, const struct plan *plan);

/* A new array with a class for each stack, all idle until filled in; NULL if the run has no part. */
struct sample_class *timeline_classes(const struct timeline *timeline, const struct run_info *info);
void timeline_add(struct timeline *timeline, const struct run_info *info, const struct sample_class *classes);

/* The first slice of the quiet that lasts to the end; 0 if the JIT never worked or never settled. */
size_t timeline_jit_settles(const struct timeline *timeline);

static inline double timeline_time_ms(const struct timeline *timeline, size_t slice)
{
    return timeline->start_ms + (double)slice * timeline->slice_ms;
}

/* How many threads a weight in this slice keeps busy: for a cpu profile, CPUs. */
static inline double slice_load(const struct slice *slice, double weight)
{
    return slice->recorded_ms ? weight / slice->recorded_ms : 0;
}
