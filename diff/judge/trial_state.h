/* The runs and features of a trial; see trial.h. */
#pragma once

#include "diff/judge/claims.h"
#include "diff/judge/statistics.h"

enum feature_kind { FEATURE_ROLE, FEATURE_ACTIVITY, FEATURE_TIER, FEATURE_FRAME };

struct feature {
    enum feature_kind kind;
    uint32_t id;    /* the role, activity, tier or name */
    enum role role; /* of a frame */
};

enum {
    FIRST_ACTIVITY_FEATURE = ROLE_COUNT,
    FIRST_TIER_FEATURE = FIRST_ACTIVITY_FEATURE + ACTIVITY_COUNT,
    FIRST_FRAME_FEATURE = FIRST_TIER_FEATURE + TIER_COUNT,
};

/* Only Java threads' frames are counted. */
enum { FRAME_ROLES = ROLE_APP + 1 };

struct trial_run {
    const struct leaf *leaves;
    uint8_t *owners;
    size_t leaf_count;
    int side;
    double quantum, tick;
    double scale; /* 1, unless shares are compared */
    double share; /* of its side's mean: scale over the number of runs */
    uint32_t batch;
};

struct trial {
    const struct tree *tree;
    measure_id measure;
    struct design design;
    struct trial_run *runs;
    struct claims *claims;    /* borrowed; the runs' owners point into it */
    bool owns_leaves;         /* they are copies, with the weight of unwalked stacks shared out */
    double totals[MAX_SIDES]; /* means per run of all that is not left out */
    double least_effect;
    bool by_startup_thread; /* its wall time, not the total, stands for the whole */

    ARRAY(struct feature) features; /* of frames, only those large enough to hold the least effect */
    uint32_t *frame_features;       /* by name and role; 0 for none */
};

// NOLINTBEGIN(bugprone-macro-parentheses): `run` is being declared
#define TRIAL_EACH_RUN(run, trial) \
    for (const struct trial_run *run = (trial)->runs; run < (trial)->runs + (trial)->design.runs; run++)
// NOLINTEND(bugprone-macro-parentheses)
