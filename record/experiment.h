/* The schedule: which round comes next, and when there have been enough. */
#pragma once

#include "record/round.h"
#include "record/stopping.h"

struct experiment;

struct experiment_options {
    const variant_list *variants;
    const char *into; /* NULL for a folder that lasts until experiment_close */
    struct recorder_choice recorder;
    const pattern_list *jvm_patterns;
    const limit_list *limits;
    bool lockstep;
    int runs;     /* timed starts a side; 0 until the answer is clear */
    int profiles; /* profiled starts a side */
    double budget_ms, timeout_ms;
    void (*show_progress)(const struct experiment *experiment); /* before each round; may be NULL */
};

struct experiment {
    struct experiment_options options;
    struct rig rig;
    struct store store;
    struct contender *contenders;
    size_t rounds[ROUND_KINDS]; /* that are done */
    double begin_ms, round_ms;  /* the latter is what the last one took */
    enum ending ending;
};

/* Call experiment_close, even on failure. Until then the store's folders hold every round that was whole. */
int experiment_run(struct experiment *experiment, const struct experiment_options *options,
                   struct error *err);
void experiment_close(struct experiment *experiment);

size_t experiment_timed_rounds(const struct experiment *experiment);
bool experiment_has_results(const struct experiment *experiment);

/* The last variant against the one before it. There is no pair if there is one variant. */
struct pairs experiment_estimate(const struct experiment *experiment);

/* At most. */
double experiment_time_left_ms(const struct experiment *experiment);
