/* Remedies against the start as it is, in rounds that ever fewer of them take part in. */
#pragma once

#include "diff/judge/tuning.h"
#include "record/round.h"

struct runner {
    struct remedy *remedy; /* NULL for the start as it is, which is first */
    struct variant variant;
    struct contender contender;
    bool is_out;
};

struct race {
    struct rig *rig;
    ARRAY(struct runner) runners;
    size_t rounds, starts;
    double start_ms; /* what a start took in the last round, with its end */
};

/* `as_is` gives the command, and what is known of how to reach its JVM. */
void race_open(struct race *race, struct rig *rig, const struct contender *as_is);
void race_add(struct race *race, struct remedy *remedy, const char *archive);
void race_close(struct race *race);

/* Of those that are not out, with the start as it is. */
size_t race_count(const struct race *race);

/*
 * Run a round, and bring the remedies' figures up to date. One that fails gets its `failure` and is out.
 * Returns as round_run does.
 */
int race_run_round(struct race *race, enum round_kind kind, struct store *store, struct error *err);
