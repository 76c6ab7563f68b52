/*
 * The working state of one measure's comparison. Every leaf has an owner: it starts unexplained, and a
 * finding claims the leaves that it explains. What is left is counted and tested again, so a cause's callers,
 * callees, role and activity stop standing out, and each cause is reported once.
 *
 * A feature is something to count samples by: a role, an activity, a tier, or a method within a role.
 */
#pragma once

#include "diff/judge/trial_state.h"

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
