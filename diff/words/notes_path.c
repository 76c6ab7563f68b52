/* What the path, or the lack of one, leaves unexplained. */
#include "diff/words/figures.h"
#include "diff/words/notes.h"
#include "tree/path/path_run.h"

/* Less of the time than this is not worth a reader's attention. */
static const double least_share = 0.05;

/* Preparing classes for its stack walks always costs async-profiler a few percent of a start. */
static const double heavy_profiler_share = 0.1;

/* The launch takes a part of the time to Ready that no sampler sees, but not more than this. */
static const double launch_share = 0.25, launch_ms = 300;

/* The subject's time in one kind of gap, if it is worth telling. */
static double time_in_gap(const struct result *result, enum gap gap)
{
    const struct tree *tree = result->tree;
    if (!result_has(result, MEASURE_PATH))
        return 0;
    uint32_t name = catalog_find_name(tree->catalog, gap_names[gap]);
    const struct column *column = &tree->columns[tree->sides - 1][MEASURE_PATH];
    double sum = 0;
    ARRAY_EACH (leaf, column->leaves)
        sum += tree->nodes.items[leaf->node].name == name ? leaf->weight / (double)column->runs.count : 0;
    return sum >= least_share * result_subject(result)->measures[MEASURE_PATH].total ? sum : 0;
}

static void virtual_threads(struct text *text, const struct result *result)
{
    double unseen_ms = time_in_gap(result, GAP_VIRTUAL);
    if (unseen_ms)
        text_printf(
            text,
            "For %s the start waits while no thread works, probably for a parked virtual thread, which "
            "async-profiler cannot see. The JDK's recorder would show its sleeps and socket reads.",
            amount(unseen_ms, UNIT_MS).text);
}

static void unseen_cause(struct text *text, const struct result *result)
{
    double unseen_ms = time_in_gap(result, GAP_UNSEEN);
    if (unseen_ms)
        text_printf(
            text,
            "For %s the start waits for something that the recording does not show, so that time stays on "
            "the waiting frame. %s",
            amount(unseen_ms, UNIT_MS).text,
            result->tree->form.profiler->times_waits
                ? "async-profiler's wall samples would show what every platform thread did."
                : "The JDK's recorder would show which thread held a monitor, and which waits timed out.");
}

static void unsampled(struct text *text, const struct result *result)
{
    double unseen_ms = time_in_gap(result, GAP_UNSAMPLED) + time_in_gap(result, GAP_OVERDUE);
    if (unseen_ms)
        text_printf(text, "No sample or event covers %s of the time to Ready.%s",
                    amount(unseen_ms, UNIT_MS).text,
                    result->tree->form.profiler->times_waits ? " async-profiler's wall samples would." : "");
}

static void wait_without_path(struct text *text, const struct result *result)
{
    const struct finding *first = result->findings.count ? result->findings.items : NULL;
    if (first && first->measure == MEASURE_WALL && first->role == ROLE_STARTUP &&
        first->activity == ACTIVITY_WAITING && !result_subject(result)->measures[MEASURE_WALL].has_states)
        text_put(text, "Collapsed stacks do not say when a wait came, or which thread ended it. Record to "
                       "JFR to follow it; if it is the park after Ready, name it with --idle.");
}

static void short_wall_time(struct text *text, const struct result *result)
{
    for (int side = 0; side < result->tree->sides; side++) {
        const struct measure_summary *wall = &result->sides[side].measures[MEASURE_WALL];
        double ready_ms = 1000 * facts_value(&result->sides[side].facts, FACT_READY_SECONDS),
               seen_ms = wall->roles[ROLE_STARTUP];
        if (seen_ms && !wall->has_states && wall->unit == UNIT_MS && !wall->filtered_out &&
            seen_ms < (1 - launch_share) * ready_ms - launch_ms)
            text_printf(text, "On %s, the startup thread's wall samples cover %s of the %s to Ready. ",
                        result->sides[side].label, amount(seen_ms, UNIT_MS).text,
                        amount(ready_ms, UNIT_MS).text);
    }
    if (text->data)
        text_put(
            text,
            "A sampler that is short of CPU drops ticks; record to JFR, whose timestamps make up for that.");
}

static void slow_recorder(struct text *text, const struct result *result)
{
    const struct measure_summary *path = &result_subject(result)->measures[MEASURE_PATH];
    if (result->tree->form.profiler->starts_slowly && path->runs &&
        path->activities[ACTIVITY_LAUNCH] >= launch_share * path->total)
        text_printf(
            text,
            "The launch, %s, includes the start of the JDK's recorder, which a start without it is spared.",
            amount(path->activities[ACTIVITY_LAUNCH], UNIT_MS).text);
}

static void profiler_overhead(struct text *text, const struct result *result)
{
    const struct measure_summary *cpu = &result_subject(result)->measures[MEASURE_CPU];
    if (cpu->in_profiler && cpu->in_profiler >= heavy_profiler_share * cpu->total)
        text_printf(text,
                    "The profiler itself takes %s of the CPU. Its frames were taken off, and their time "
                    "stays with the code that it interrupted; record at a longer interval, which for jflame "
                    "record is, say, --interval 10ms.",
                    percent(cpu->in_profiler, cpu->total).text);
}

const struct note_rule path_rules[] = {
    {"virtual-threads", virtual_threads, true},
    {"unseen-cause", unseen_cause, true},
    {"short-wall-time", short_wall_time, true},
    {"slow-recorder", slow_recorder, false},
    {"unsampled", unsampled, false},
    {"no-path", wait_without_path, false},
    {"profiler-overhead", profiler_overhead, false},
    {0},
};
