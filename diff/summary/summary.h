/* Where one side's time goes. All figures are means per run. */
#pragma once

#include "diff/summary/heaviest.h"

/* Profilers always fail on a few stacks. From this share of a role on, that could pass for a change. */
static const double notable_unwalked_share = 0.1;

struct spread {
    double least, greatest;
};

struct measure_summary {
    size_t runs; /* 0 if the side lacks this measure */
    enum unit unit;
    double quantum;
    double total, idle, filtered_out;
    double roles[ROLE_COUNT], activities[ACTIVITY_COUNT]; /* each adds up to the total */
    double tiers[TIER_COUNT], java;                       /* `java` is their sum */

    double shown, shown_roles[ROLE_COUNT]; /* without idle, unless the user shows it */
    double states[ROLE_COUNT][STATE_COUNT];
    double startup_activities[ACTIVITY_COUNT];
    double metaspace_gc, in_profiler, unwalked;
    bool has_states, knows_starved;       /* see struct run_header */
    struct spread spread, startup_spread; /* of the runs' shown weight */

    heavy_list methods, packages;
};

static inline double summary_awake(const struct measure_summary *summary, enum role role)
{
    return summary->states[role][STATE_RUNNING] + summary->states[role][STATE_STARVED];
}

static inline double summary_busy(const struct measure_summary *summary, enum role role)
{
    return summary_awake(summary, role) + summary->states[role][STATE_PAUSED] +
           summary->states[role][STATE_WAITING];
}

static inline double summary_all_busy(const struct measure_summary *summary)
{
    return summary->total - summary->idle;
}

/* The compilers' own threads. ACTIVITY_JIT also counts the Java threads that ask them for work. */
static inline double summary_compilers(const struct measure_summary *summary)
{
    return summary_busy(summary, ROLE_C1) + summary_busy(summary, ROLE_C2);
}

/* Verifying counts, since an archive spares both. */
static inline double class_loading_in(const double activities[ACTIVITY_COUNT])
{
    return activities[ACTIVITY_CLASS_LOADING] + activities[ACTIVITY_VERIFICATION];
}

/* In wall time the startup thread stands for the whole, unless it is hardly there. */
bool startup_stands_for(measure_id measure, double startup, double whole);

static inline bool every_side_has(const struct tree *tree, measure_id measure)
{
    return tree->columns[BEFORE][measure].runs.count && tree->columns[tree->sides - 1][measure].runs.count;
}

struct side_summary {
    char *label;
    struct measure_summary measures[MOST_MEASURES];
    struct facts facts;
};

/* Fill one summary for each of the tree's sides. */
void summarize_sides(struct side_summary *summaries, const struct tree *tree, const struct side *sides);
void side_summary_free(struct side_summary *summary);
