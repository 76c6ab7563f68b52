/*
 * One start of each side, in order of time, for the page and the picture alike. A mean of starts has no
 * order, so the run of median length stands for its side. Times count from the launch if there is a path, and
 * otherwise from the start of the recording.
 */
#pragma once

#include "render/timeline/steps.h"

/* The measures that are the time of threads. */
enum { TIMED_MEASURES = MEASURE_PATH + 1 };

/* Where a thread was in several states by turns, each has a moment, and their weights share the length. */
struct moment {
    float start_ms, length_ms, weight_ms;
    uint32_t step;
    uint8_t state, tier, activity;
    bool strays; /* its stack has lost its outer frames, and would cut a chart's boxes in two */
};

/* Moments `first` to `end` of a measure, in order of their starts. */
struct track {
    measure_id measure;
    size_t first, end;
};

struct thread_lane {
    char *name;
    long id;
    enum role role;
    struct track track;
    double busy_ms;
    bool on_path;
};

/* A stay of the path on one lane. */
struct leg {
    double from_ms, to_ms;
    long thread_id;
    size_t lane;
};

struct course {
    size_t run, runs; /* which of how many, from 1; both 0 if the side has no times */
    double from_ms, to_ms;
    ARRAY(struct moment) moments[TIMED_MEASURES];
    ARRAY(struct thread_lane) lanes;
    size_t open_lanes;      /* which come first; the rest did little, and are folded away */
    ARRAY(struct leg) legs; /* empty without a path */
    pause_list pauses;
    struct track lead; /* the path, or else the first lane */
};

struct courses {
    struct steps steps;
    struct course of[MAX_SIDES];
    double from_ms, to_ms; /* of all sides */
};

/* Whether any side has a run with times. */
bool tree_has_course(const struct tree *tree);

struct courses courses_make(const struct tree *tree);
void courses_free(struct courses *courses);

static inline const struct moment *course_moment(const struct course *course, struct track track,
                                                 size_t index)
{
    return &course->moments[track.measure].items[index];
}
