/*
 * The working state of one measure's comparison. Every leaf has an owner: it starts unexplained, and a
 * finding claims the leaves that it explains. What is left is counted and tested again, so a cause's callers,
 * callees, role and activity stop standing out, and each cause is reported once.
 *
 * A feature is something to count samples by: a role, an activity, a tier, or a method within a role.
 */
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

void trial_init(struct trial *trial, const struct tree *tree, struct claims *claims);

/* Returns a new table, as trial_count fills it, of all that is not left out. */
double *trial_choose_features(struct trial *trial, bool normalize);
void trial_free(struct trial *trial);

/*
 * The feature of a frame in a role, or 0. The JVM's own threads are judged as roles, and native and kernel
 * frames through their callers: they vary with the machine, and nobody can act on them.
 */
uint32_t trial_frame_feature(const struct trial *trial, uint32_t name, enum role role);

/*
 * A new table[feature * runs + run] of an owner's leaf weights, counting recursion once. `ends`, unless NULL,
 * cuts stacks short: it gives, for the node of a leaf, the last node that counts.
 */
double *trial_count(const struct trial *trial, uint8_t owner, const uint32_t *ends);
void trial_add(const struct trial *trial, uint8_t owner, double sign, double *table);

/* Each name's change within unclaimed leaves, by [name * FRAME_ROLES + role]. The caller frees the array. */
double *trial_frame_changes(const struct trial *trial);

/* A new row of each run's weight in the owner's leaves. */
double *trial_weigh(const struct trial *trial, uint8_t owner);

/* Pass the leaves of `from` in one of these states, a bit for each, to `to`. */
void trial_claim_states(struct trial *trial, unsigned states, uint8_t from, uint8_t to);

/* Pass the leaves of `from` that hold the feature to `to`. */
void trial_claim(struct trial *trial, uint32_t feature, uint8_t from, uint8_t to);
void trial_claim_under(struct trial *trial, const bool *names, uint8_t from, uint8_t to);
void trial_claim_all(struct trial *trial, uint8_t from, uint8_t to);

/* One side's mean of a row of such a table. */
double trial_mean(const struct trial *trial, const double *row, int side);

/* Its mean after, less its mean before. */
double trial_change(const struct trial *trial, const double *row);

// NOLINTBEGIN(bugprone-macro-parentheses): `run` is being declared
#define TRIAL_EACH_RUN(run, trial) \
    for (const struct trial_run *run = (trial)->runs; run < (trial)->runs + (trial)->design.runs; run++)
// NOLINTEND(bugprone-macro-parentheses)
