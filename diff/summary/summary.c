#include "diff/summary/summary.h"

#include <math.h>

/* Below this share of the busy time, the startup thread only handed the start to other threads. */
static const double least_startup_share = 0.05;

static void widen(struct spread *spread, double weight, bool is_first)
{
    *spread =
        (struct spread){is_first ? weight : fmin(spread->least, weight), fmax(spread->greatest, weight)};
}

static void add_run(struct measure_summary *summary, const struct tree *tree, const struct column *column,
                    const struct column_run *run)
{
    double shown = 0, startup = 0;
    for (size_t i = run->first_leaf; i < run->end_leaf; i++) {
        struct sample_class class = column->leaves.items[i].class;
        double weight = column->leaves.items[i].weight;
        summary->states[class.role][class.state] += weight;
        summary->activities[class.activity] += weight;
        if (class.role == ROLE_STARTUP)
            summary->startup_activities[class.activity] += weight;
        if (class.tier != TIER_NONE)
            summary->tiers[class.tier] += weight;
        summary->unwalked += class.unwalked ? weight : 0;
        summary->in_profiler += class.in_profiler && class.state != STATE_IDLE ? weight : 0;
        if (class.metaspace_gc && class.role == ROLE_GC)
            summary->metaspace_gc += weight;
        shown += tree_shows(tree, class.state) ? weight : 0;
        startup += tree_shows(tree, class.state) && class.role == ROLE_STARTUP ? weight : 0;
    }
    widen(&summary->spread, shown, run == column->runs.items);
    widen(&summary->startup_spread, startup, run == column->runs.items);
    summary->quantum += run->quantum;
}

static void divide(double *sums, size_t count, size_t runs)
{
    for (size_t i = 0; i < count; i++)
        sums[i] /= (double)runs;
}

static void summarize_measure(struct measure_summary *summary, const struct tree *tree,
                              const struct column *column)
{
    size_t runs = column->runs.count;
    *summary = (struct measure_summary){.runs = runs,
                                        .unit = column->unit,
                                        .has_states = column->has_states,
                                        .knows_starved = column->knows_starved};
    ARRAY_EACH (run, column->runs)
        add_run(summary, tree, column, run);
    for (enum role role = 0; role < ROLE_COUNT; role++) {
        for (enum state state = 0; state < STATE_COUNT; state++) {
            summary->roles[role] += summary->states[role][state];
            summary->shown_roles[role] += tree_shows(tree, state) ? summary->states[role][state] : 0;
        }
        summary->total += summary->roles[role];
        summary->shown += summary->shown_roles[role];
        summary->idle += summary->states[role][STATE_IDLE];
        divide(summary->states[role], STATE_COUNT, runs);
    }
    for (enum tier tier = 0; tier < TIER_COUNT; tier++)
        summary->java += summary->tiers[tier];
    summary->filtered_out = column->filtered_out;

    /* Sums of whole counts are exact, so dividing comes last. */
    double *scalars[] = {&summary->quantum,      &summary->total,       &summary->idle,
                         &summary->filtered_out, &summary->java,        &summary->shown,
                         &summary->metaspace_gc, &summary->in_profiler, &summary->unwalked};
    for (size_t i = 0; i < COUNT_OF(scalars); i++)
        divide(scalars[i], 1, runs);
    divide(summary->roles, ROLE_COUNT, runs);
    divide(summary->shown_roles, ROLE_COUNT, runs);
    divide(summary->activities, ACTIVITY_COUNT, runs);
    divide(summary->startup_activities, ACTIVITY_COUNT, runs);
    divide(summary->tiers, TIER_COUNT, runs);
}

void summarize_sides(struct side_summary *summaries, const struct tree *tree, const struct side *sides)
{
    for (int side = 0; side < tree->sides; side++)
        summaries[side] =
            (struct side_summary){.label = text_printable(sides[side].label), .facts = tree->facts[side]};
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
        heavy_list methods[MAX_SIDES] = {{0}}, packages[MAX_SIDES] = {{0}};
        find_heaviest(tree, measure, methods, packages);
        for (int side = 0; side < tree->sides; side++) {
            struct measure_summary *summary = &summaries[side].measures[measure];
            if (tree->columns[side][measure].runs.count)
                summarize_measure(summary, tree, &tree->columns[side][measure]);
            summary->methods = methods[side];
            summary->packages = packages[side];
        }
    }
}

bool startup_stands_for(measure_id measure, double startup, double whole)
{
    return measure_is_elapsed(measure) && startup > least_startup_share * whole;
}

void side_summary_free(struct side_summary *summary)
{
    free(summary->label);
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
        heavy_list_free(&summary->measures[measure].methods);
        heavy_list_free(&summary->measures[measure].packages);
    }
}
