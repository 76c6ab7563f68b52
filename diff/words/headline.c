#include "diff/words/headline.h"

#include <ctype.h>
#include <math.h>

#include "diff/words/findings.h"
#include "diff/words/sides.h"

/* From this growth on, a factor reads more easily than a percentage. */
static const double growth_as_factor = 0.5;

/* "6% more CPU", "2.0× the wall time". */
static void add_relative_change(struct text *text, const struct result *result, double change, double whole,
                                measure_id measure)
{
    if (!whole)
        text_printf(text, "more %s", result_noun(result, measure));
    else if (change / whole >= growth_as_factor && measure == MEASURE_WALL)
        text_printf(text, "%.1f× the %s", 1 + change / whole, result_noun(result, measure));
    else
        text_printf(text, "%s %s %s", percent(fabs(change), whole).text, change > 0 ? "more" : "less",
                    result_noun(result, measure));
}

static void add_cause(struct text *text, const struct result *result, const struct finding *finding)
{
    const struct comparison *comparison = &result->comparisons[finding->measure];
    bool of_startup = comparison->by_startup_thread && finding->role == ROLE_STARTUP;
    double whole = of_startup ? comparison->whole[BEFORE] : comparison->all_threads_before;
    double change = finding->after - finding->before,
           all = comparison->whole[AFTER] - comparison->whole[BEFORE];
    if (finding->kind == FINDING_TIER) {
        if (all * change > 0)
            add_relative_change(text, result, all, comparison->whole[BEFORE], finding->measure);
        else
            add_relative_change(text, result, change, whole, finding->measure);
        text_printf(text, ", as interpreted code %s %s", change > 0 ? "rose" : "fell", finding->detail);
        return;
    }
    add_relative_change(text, result, change, whole, finding->measure);
    if (finding->kind == FINDING_OVERALL)
        text_printf(text, "%s, in every frame alike", of_startup ? " on the startup thread" : "");
    else
        text_printf(text, ", in %s%s (%s%s)",
                    finding->kind == FINDING_ROLE && finding->id != ROLE_GC ? "the " : "", finding->title,
                    word_fate(finding, ", ").text, finding->change);
}

static void add_mixed_causes(struct text *text, const struct result *result)
{
    const struct finding *first = &result->findings.items[0];
    ARRAY_EACH (other, result->findings) {
        if (other->explained * first->explained < 0) {
            const struct finding *grew = first->explained > 0 ? first : other,
                                 *shrank = grew == first ? other : first;
            text_printf(text, "more %s in %s (%s), less in %s (%s)", result_noun(result, first->measure),
                        grew->title, grew->change, shrank->title, shrank->change);
            return;
        }
    }
}

static void add_no_change(struct text *text, const struct result *result)
{
    const struct comparison *comparison = &result->comparisons[result->measure];
    const struct tree *tree = result->tree;
    size_t start = text->length;
    if (any_side_cut_short(tree))
        text_printf(text, "Cannot tell: a recording of %s was cut short",
                    result->sides[tree->cut_short[AFTER] ? AFTER : BEFORE].label);
    else if (comparison->made)
        text_printf(
            text, "No change larger than %s overall, or %s in a new method; more runs would sharpen this",
            percent(comparison->detectable_overall, 1).text, percent(comparison->detectable_local, 1).text);
    else if (result->ready.judged)
        text_printf(text, "No change larger than %s; more runs would sharpen this",
                    percent(result->ready.detectable, 1).text);
    else
        text_put(text, "Cannot tell: there are facts, but no profiles or times to Ready to compare");
    if (start)
        text->data[start] = (char)tolower(text->data[start]);
}

static void add_causes(struct text *text, const struct result *result)
{
    const struct comparison *comparison = &result->comparisons[result->measure];
    struct starvation starved = result->starvation;
    if (result->verdict == VERDICT_MIXED) {
        add_mixed_causes(text, result);
    } else if (starved.found && result->findings.items[0].kind != FINDING_FRAME && starved.same_work) {
        text_printf(text, "about the same work, but the startup thread %s for the CPU (",
                    starved.side == AFTER ? "waits" : "no longer waits");
        add_relative_change(text, result, comparison->whole[AFTER] - comparison->whole[BEFORE],
                            comparison->whole[BEFORE], MEASURE_WALL);
        text_put(text, ")");
    } else {
        add_cause(text, result, &result->findings.items[0]);
    }
}

static void add_diff_headline(struct text *text, const struct result *result)
{
    static const char *const openings[] = {[VERDICT_UNCHANGED] = "",
                                           [VERDICT_SLOWER] = "Slower: ",
                                           [VERDICT_FASTER] = "Faster: ",
                                           [VERDICT_MIXED] = "Mixed: "};
    const struct ready_change *ready = &result->ready;
    text_put(text, openings[result->verdict]);
    if (ready->judged)
        text_printf(text, ready->direction ? "Ready in %s, not %s" : "Ready in %s against %s, within noise",
                    amount(1000 * ready->after, UNIT_MS).text, amount(1000 * ready->before, UNIT_MS).text);
    if (ready->direction &&
        !(result->findings.count && result->findings.items->explained * ready->direction > 0))
        return;
    text_put(text, ready->judged ? "; " : "");
    if (result->verdict == VERDICT_UNCHANGED)
        add_no_change(text, result);
    else
        add_causes(text, result);
}

char *word_headline(const struct result *result)
{
    struct text text = {0};
    if (result->is_diff) {
        add_diff_headline(&text, result);
    } else {
        text_printf(&text, "%s: ", result->sides[0].label);
        word_description(&text, result);
    }
    return text.data;
}
