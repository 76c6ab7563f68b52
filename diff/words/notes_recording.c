#include "diff/words/figures.h"
#include "diff/words/notes.h"

static void add_agent_line(struct text *text, const struct result *result)
{
    text_printf(
        text,
        " On a JVM, record with -agentpath:libasyncProfiler.so=start,event=%s,threads,ann,file=run.collapsed",
        measure_is_elapsed(result->measure) ? "wall" : "ctimer");
}

static bool is_timed_jvm(const struct result *result)
{
    return result->tree->form.jvm && (result_has(result, MEASURE_CPU) || result_has(result, MEASURE_WALL));
}

static bool lacks_tiers(const struct result *result)
{
    return !result->tree->form.tiers && is_timed_jvm(result) &&
           result_subject(result)->measures[result->measure].java;
}

static void no_threads(struct text *text, const struct result *result)
{
    struct form form = result->tree->form;
    if (form.threads || !is_timed_jvm(result))
        return;
    text_put(text, form.concessions & DROPPED_THREADS
                       ? "Some files were recorded without the threads option, so all threads were merged"
                       : "The profile was recorded without the threads option");
    text_put(text, ", and roles are told from stacks alone.");
    if (!lacks_tiers(result)) /* whose note has the line */
        add_agent_line(text, result);
}

static void no_tiers(struct text *text, const struct result *result)
{
    struct form form = result->tree->form;
    if (!lacks_tiers(result))
        return;
    text_put(text, form.concessions & DROPPED_TIERS
                       ? "Some files hold no tiers, so tiers were dropped from all."
                       : "The profile holds no tiers.");
    add_agent_line(text, result);
}

static void signatures_dropped(struct text *text, const struct result *result)
{
    if (result->tree->form.concessions & DROPPED_SIGNATURES)
        text_put(text, "Only some files have method signatures, so they were dropped from all.");
}

static void mixed_collectors(struct text *text, const struct result *result)
{
    for (int side = 0; side < result->tree->sides && !text->length; side++)
        if (statements_count(&result->sides[side].facts.statements, TOPIC_COLLECTOR) > 1)
            text_printf(
                text,
                "The runs of %s used different collectors, so they are not repeats of one configuration. "
                "Compare them as separate sides.",
                result->sides[side].label);
}

/* Add each side's share of something: "92% (2cpu) and 88% (1cpu)". */
static void add_shares(struct text *text, const struct result *result, const double *parts,
                       const double *wholes)
{
    for (int side = 0; side <= result->is_diff; side++) {
        text_printf(text, "%s%s", side ? " and " : "", percent(parts[side], wholes[side]).text);
        if (result->is_diff)
            text_printf(text, " (%s)", result->sides[side].label);
    }
}

static void idle_left_out(struct text *text, const struct result *result)
{
    const struct measure_summary *before = &result->sides[BEFORE].measures[MEASURE_WALL];
    const struct measure_summary *after = &result_subject(result)->measures[MEASURE_WALL];
    if (result->tree->show_idle || result->measure == MEASURE_PATH || !result_has(result, MEASURE_WALL) ||
        !(before->idle + after->idle))
        return;
    text_put(text, "Idle threads were left out: ");
    add_shares(text, result, (double[]){before->idle, after->idle}, (double[]){before->total, after->total});
    text_put(text, " of the wall samples. --idle show brings them back.");
}

static void filtered(struct text *text, const struct result *result)
{
    const struct measure_summary *before = &result->sides[BEFORE].measures[result->measure];
    const struct measure_summary *after = &result_subject(result)->measures[result->measure];
    const struct naming_options *options = result->tree->catalog->options;
    if (!options->include.count && !options->exclude.count)
        return;
    text_put(text, "--include and --exclude left out ");
    add_shares(text, result, (double[]){before->filtered_out, after->filtered_out},
               (double[]){before->total + before->filtered_out, after->total + after->filtered_out});
    text_put(text, " of the profile.");
}

const struct note_rule recording_rules[] = {
    {"mixed-collectors", mixed_collectors, true},
    {"filtered", filtered, true},
    {"no-threads", no_threads, false},
    {"no-tiers", no_tiers, false},
    {"signatures-dropped", signatures_dropped, false},
    {"idle", idle_left_out, false},
    {0},
};
