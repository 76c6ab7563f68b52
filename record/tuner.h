/* The course of `jflame tune`: survey the start, race the remedies, combine the winners, and confirm. */
#pragma once

#include "diff/judge/tuning.h"
#include "record/experiment.h"

struct tuner {
    struct experiment_options options; /* with one variant; a budget of 0 is chosen to suit the start */
    void (*show_progress)(const char *stage, double ms_left); /* may be NULL */
    struct rig rig;
    struct contender as_is;
    char *survey;  /* the folder of a timed and a profiled start */
    char *archive; /* where it is trained */
    double begin_ms, start_ms;
    struct tuning tuning;
};

/* The caller sets the first two members, zeroes the rest, and calls tuner_close, even on failure. */
int tuner_survey(struct tuner *tuner, struct error *err);

/* `facts` are the survey's. If it is interrupted it fails, but the tuning holds the answer so far. */
int tuner_run(struct tuner *tuner, const struct facts *facts, struct error *err);

void tuner_close(struct tuner *tuner);
