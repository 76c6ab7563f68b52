#include "diff/words/sides.h"

#include "diff/words/figures.h"
#include "jvm/spelling.h"

struct timed_words timed_words(bool of_load)
{
    return of_load ? (struct timed_words){"time for the load", "Time for the load", "the load takes",
                                          "The load takes"}
                   : (struct timed_words){"time to Ready", "Time to Ready", "Ready in", "Ready in"};
}

static void word_side(struct text *text, const struct tree *tree, const struct side_summary *side)
{
    text_put(text, side->label);
    const char *separator = " (";
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
        size_t runs = side->measures[measure].runs;
        if (runs && measure != MEASURE_PATH) {
            text_printf(text, "%s%zu %s run%s", separator, runs, tree_measure(tree, measure)->key,
                        runs == 1 ? "" : "s");
            separator = ", ";
        }
    }
    text_put(text, *separator == ',' ? ")" : " (no profile)");
}

void word_sides(struct text *text, const struct result *result, const char *separator)
{
    static const char *const units[UNIT_COUNT] = {"samples", "time", "bytes", "counts"};
    bool repeated = false;
    for (int side = 0; side < result->tree->sides; side++) {
        const char *part = side_name(side);
        if (result->is_diff && strcmp(part, result->sides[side].label) != 0)
            text_printf(text, "%s: ", part);
        word_side(text, result->tree, &result->sides[side]);
        text_put(text, separator);
        repeated |= result->sides[side].measures[result->measure].runs > 1;
    }
    text_printf(text, "%s%s",
                result_has(result, result->measure) ? units[result_unit(result, result->measure)] : "facts",
                repeated ? ", mean per run" : "");
}

static void add_largest_part(struct text *text, const double *activities, double whole)
{
    enum activity largest = ACTIVITY_OTHER;
    for (enum activity activity = 0; activity < ACTIVITY_IDLE; activity++)
        if (activities[activity] > activities[largest])
            largest = activity;
    const char *label = largest == ACTIVITY_JIT ? "the JIT compilers" : activity_terms[largest].label;
    if (largest != ACTIVITY_OTHER)
        text_printf(text, ", %s of it %s%s", percent(activities[largest], whole).text,
                    largest == ACTIVITY_WAITING ? "" : "in ", label);
}

/* "61% running (most in class loading), 30% waiting": the parts that a reader would act on. */
static void add_path_states(struct text *text, const struct measure_summary *summary,
                            const struct profiler *profiler)
{
    const double least_share = 0.05;
    const char *separator = "";
    for (enum state state = 0; state < STATE_IDLE; state++) {
        double weight = summary->states[ROLE_STARTUP][state];
        if (weight < least_share * summary->shown)
            continue;
        text_printf(text, "%s%s %s", separator, percent(weight, summary->shown).text,
                    state_label(summary, state));
        separator = ", ";
    }
    enum activity largest = ACTIVITY_CLASS_LOADING;
    for (enum activity activity = largest; activity < ACTIVITY_WAITING; activity++)
        if (summary->activities[activity] > summary->activities[largest] &&
            !(activity == ACTIVITY_LAUNCH && profiler->starts_slowly))
            largest = activity;
    if (summary->activities[largest] > summary->activities[ACTIVITY_WAITING])
        text_printf(text, "; %s of it in %s", percent(summary->activities[largest], summary->shown).text,
                    activity_terms[largest].label);
}

const char *state_label(const struct measure_summary *summary, enum state state)
{
    return state == STATE_RUNNING && !summary->knows_starved ? "running or runnable"
                                                             : state_terms[state].label;
}

void word_description(struct text *text, const struct result *result)
{
    const struct measure_summary *summary = &result->sides[0].measures[result->measure];
    double startup = summary_busy(summary, ROLE_STARTUP);
    const struct facts *facts = &result->sides[0].facts;
    enum fact timed = facts_timed(facts);
    bool knows_ready = facts_know(facts, timed);
    if (knows_ready)
        text_printf(text, "%s %s%s", timed_words(timed == FACT_LOAD_SECONDS).lead,
                    fact_figure(facts, timed).text, summary->runs ? "; " : "");
    if (!summary->runs) {
        text_put(text, knows_ready ? "" : "facts, and no profile");
    } else if (!summary->shown) {
        text_printf(text, "every thread was idle (%s)", amount(summary->total, summary->unit).text);
    } else if (result->measure == MEASURE_PATH) {
        if (!knows_ready)
            text_printf(text, "the start takes %s; ", amount(summary->total, summary->unit).text);
        add_path_states(text, summary, result->tree->form.profiler);
    } else if (startup_stands_for(result->measure, startup, summary->shown)) {
        text_printf(text, "the startup thread takes %s", amount(startup, summary->unit).text);
        add_largest_part(text, summary->startup_activities, startup);
    } else if (result->tree->form.jvm && measure_is_thread_time(result->measure)) {
        text_printf(text, "%s of %s", amount(summary->shown, summary->unit).text,
                    result_noun(result, result->measure));
        double parts[ACTIVITY_COUNT];
        memcpy(parts, summary->activities, sizeof parts);
        /* The compilers' own threads, as the bars and the notes count them. */
        parts[ACTIVITY_JIT] = summary_compilers(summary);
        add_largest_part(text, parts, summary->shown);
    } else {
        text_put(text, amount(summary->shown, summary->unit).text);
        text_put(text, summary->unit == UNIT_PLAIN ? " in all" : "");
        if (summary->methods.count) {
            const struct heavy *heaviest = &summary->methods.items[0];
            struct name_parts parts = name_split(heaviest->name, result->tree->form.jvm);
            text_printf(text, ", %s in %.*s", percent(heaviest->weight, summary->shown).text,
                        (int)(parts.signature - parts.type), heaviest->name + parts.type);
        }
    }
}
