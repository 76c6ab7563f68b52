#include "diff/words/fitness.h"

#include "diff/words/figures.h"
#include "diff/words/notes.h"

static void add_path(struct text *text, const struct recording *recording)
{
    const char *path = recording->path, *start = path + strlen(path);
    /* Outputs get posted, so only as much as tells it from its repeats. */
    for (int slashes = 0; start > path && (slashes += start[-1] == '/') < 2;)
        start--;
    text_add_printable(text, start, strlen(start));
}

void word_flaw(struct text *text, const struct result *result)
{
    const struct fitness *fitness = &result->fitness;
    const char *label = result->sides[fitness->side].label;
    switch (fitness->flaw) {
    case FLAW_HINGES:
        text_printf(text, "one run of %s, ", result->sides[fitness->suspect.side].label);
        add_path(text, fitness->suspect.recording);
        text_printf(text, ", is %.2g× its repeats, and without it the start is slower",
                    fitness->suspect.factor);
        break;
    case FLAW_SCATTERED:
        text_printf(text, "the runs of %s disagree, by %.1f× between ", label,
                    fitness->most.factor / fitness->least.factor);
        add_path(text, fitness->least.recording);
        text_put(text, " and ");
        add_path(text, fitness->most.recording);
        break;
    case FLAW_SLOW_START:
        text_printf(text, "one start of %s took %.1f× as long as the others", label, fitness->most.factor);
        break;
    case FLAW_WINDOW:
        text_printf(text, "the window ends before the start of %s does", label);
        break;
    case FLAW_NOT_READY:
        text_printf(text, "a pod of %s was not Ready in ", label);
        add_path(text, fitness->most.recording);
        break;
    default:
        text_printf(text, "a recording of %s was cut short", label);
    }
}

const char *word_remedy(const struct result *result)
{
    static const char *const remedies[] = {
        [FLAW_HINGES] = "Record more runs.",
        [FLAW_SCATTERED] = "Leave out what is no repeat, or record more runs.",
        [FLAW_SLOW_START] = "See what held it up, and whether that comes again.",
        [FLAW_WINDOW] =
            "Work that seems gone may only come later; leave out --to, and each run ends at its own Ready.",
        [FLAW_CUT_SHORT] = "Record it again.",
        [FLAW_NOT_READY] =
            "It may have been the slowest; save it after `kubectl wait --for=condition=Ready`.",
    };
    return remedies[result->fitness.flaw];
}

static void unfit(struct text *text, const struct result *result)
{
    if (!result->fitness.flaw || result->fitness.flaw == FLAW_CUT_SHORT) /* which has a note of its own */
        return;
    text_put(text, "Take care: ");
    word_flaw(text, result);
    text_printf(text, ". %s", word_remedy(result));
}

static void odd_runs(struct text *text, const struct result *result)
{
    enum { MOST_NAMED = 4 };
    ARRAY_EACH (odd, result->fitness.odd) {
        size_t named = (size_t)(odd - result->fitness.odd.items);
        if (named == MOST_NAMED) {
            text_printf(text, "; and %zu more", result->fitness.odd.count - named);
            break;
        }
        text_put(text, named ? "; " : "Left out as unlike its repeats: ");
        add_path(text, odd->recording);
        text_printf(text, " of %s, %s %.2g× their %s", result->sides[odd->side].label,
                    odd->measure == MEASURE_UNSTATED ? "where a run has" : "with", odd->factor,
                    result_noun(result, odd->measure == MEASURE_UNSTATED ? MEASURE_PATH : odd->measure));
    }
    if (text->data)
        text_put(text, ".");
}

static void merged_run(struct text *text, const struct result *result)
{
    for (int side = 0; side < result->tree->sides; side++) {
        if (!result->tree->sums[side])
            continue;
        text_put(text, text->data ? " " : "");
        add_path(text, result->tree->sums[side]);
        text_put(text, " is the sum of the runs beside it, and was left out.");
    }
}

static void unwalked(struct text *text, const struct result *result)
{
    for (int side = 0; side < result->tree->sides; side++) {
        const struct measure_summary *summary = &result->sides[side].measures[result->measure];
        double java = summary_busy(summary, ROLE_STARTUP) + summary_busy(summary, ROLE_APP);
        if (summary->unwalked && summary->unwalked >= notable_unwalked_share * java)
            text_printf(text, "On %s, the profiler could not walk %s of the Java threads' stacks. ",
                        result->sides[side].label, percent(summary->unwalked, java).text);
    }
    if (text->data)
        text_put(text, "They count in the totals, and are taken to be like the others.");
}

const struct note_rule fitness_rules[] = {
    {"unfit", unfit, true},
    {"odd-run", odd_runs, true},
    {"merged-run", merged_run, false},
    {"unwalked", unwalked, false},
    {0},
};
