/* Decides which runs go into a tree and in what form, so that unlike runs are never averaged or compared. */
#pragma once

#include "tree/matches.h"
#include "tree/run_info.h"

enum { BEFORE, AFTER, MAX_SIDES };

static inline const char *side_name(int side)
{
    return side == BEFORE ? "before" : "after";
}

/* What was given up so that all runs have one form. */
enum concession { DROPPED_THREADS = 1, DROPPED_TIERS = 2, DROPPED_SIGNATURES = 4 };

struct form {
    bool jvm, threads, tiers;
    enum name_form names;
    unsigned concessions;
    const struct profiler *profiler;
};

struct plan_column {
    ARRAY(struct run_info) runs;
    enum unit unit;
};

struct plan {
    int sides;
    struct plan_column columns[MAX_SIDES][MOST_MEASURES];
    struct facts facts[MAX_SIDES];
    struct form form;
    struct matches *matches;                 /* NULL until a first tree has shown any */
    bool cut_short[MAX_SIDES];               /* the end of one of its runs is missing */
    size_t runs_unused[MAX_SIDES];           /* because another profiler's give the stacks */
    const struct recording *sums[MAX_SIDES]; /* left out, as it is the sum of the other runs; or NULL */
};

/* The caller frees the plan, even on failure. */
int plan_make(struct plan *plan, const struct catalog *catalog, const struct side *sides, int side_count,
              const struct measure_options *options, struct error *err);
void plan_free(struct plan *plan);

/* A side may have only facts. */
bool plan_has_profile(const struct plan *plan, int side);
