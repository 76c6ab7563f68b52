#include "diff/words/headline.h"

#include <ctype.h>
#include <math.h>

#include "diff/words/findings.h"
#include "diff/words/fitness.h"
#include "diff/words/setup_causes.h"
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

/* "800 ms more waiting in Vault.retry (new)": the change in time to Ready stands before it. */
static void add_cause_on_path(struct text *text, const struct finding *finding)
{
    const char *direction = finding->explained > 0 ? "more" : "less";
    struct figure size = amount(fabs(finding->after - finding->before), UNIT_MS),
                  fate = word_fate(finding, ")");
    if (finding->starved)
        text_printf(text, "the start waits for the CPU %s %s", size.text,
                    finding->explained > 0 ? "longer" : "less");
    else if (finding->kind == FINDING_OVERALL)
        text_printf(text, "%s %s, in every frame alike", size.text, direction);
    else if (finding->kind == FINDING_FRAME)
        text_printf(text, "%s %s %sin %s%s%s", size.text, direction,
                    finding->activity == ACTIVITY_WAITING ? "waiting " : "", finding->title,
                    *fate.text ? " (" : "", fate.text);
    else
        text_printf(text, "%s %s in %s", size.text, direction, finding->title);
}

/* The cause's share would read as the whole change, which the bars give. */
static void add_total_change(struct text *text, const struct result *result, const struct finding *finding,
                             double whole, bool of_startup)
{
    const double least_difference = 0.01;
    double totals[MAX_SIDES];
    for (int side = BEFORE; side <= AFTER; side++) {
        const struct measure_summary *summary = &result->sides[side].measures[finding->measure];
        totals[side] = (of_startup ? summary->shown_roles[ROLE_STARTUP] : summary->shown) *
                       result_scale(result, side, finding->measure);
    }
    double all = totals[AFTER] - totals[BEFORE];
    if (whole && totals[BEFORE] && !result->normalized &&
        fabs(all / totals[BEFORE] - (finding->after - finding->before) / whole) >= least_difference)
        text_printf(text, "; %s %s in all", percent(fabs(all), totals[BEFORE]).text,
                    all < 0 ? "less" : "more");
}

static void add_cause(struct text *text, const struct result *result, const struct finding *finding)
{
    if (finding->measure == MEASURE_PATH) {
        add_cause_on_path(text, finding);
        return;
    }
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
    if (finding->kind != FINDING_OVERALL)
        add_total_change(text, result, finding, whole, of_startup);
}

static void add_mixed_causes(struct text *text, const struct result *result)
{
    const struct finding *first = &result->findings.items[0];
    ARRAY_EACH (other, result->findings) {
        if (other->explained * first->explained < 0 && other->place != PATH_OFF) {
            const struct finding *grew = first->explained > 0 ? first : other,
                                 *shrank = grew == first ? other : first;
            text_printf(text, "more %s in %s (%s), less in %s (%s)",
                        first->measure == MEASURE_PATH ? "time" : result_noun(result, first->measure),
                        grew->title, grew->change, shrank->title, shrank->change);
            return;
        }
    }
}

/* Runs that would have missed a doubling have not shown that there is none. */
static const double gross_change = 1;

static void add_no_change(struct text *text, const struct result *result)
{
    const struct comparison *comparison = &result->comparisons[result->measure];
    double detectable = result_detectable(result);
    size_t start = text->length;
    if (result->fitness.flaw) {
        text_put(text, "Cannot tell: ");
        word_flaw(text, result);
    } else if (result_doubts_park(result)) {
        text_printf(text, "Cannot tell: the wait in %s grew, and may come before Ready or after it",
                    catalog_text(result->tree->catalog, result->comparisons[MEASURE_WALL].park.caller));
    } else if (!comparison->made && !result->ready.judged) {
        text_put(text, "Cannot tell: there are facts, but no profiles or times to Ready to compare");
    } else if (result->findings.count && result->findings.items->place != PATH_OFF) {
        text_put(text, "No sooner, though there is ");
        add_cause(text, result, result->findings.items);
    } else if (detectable >= gross_change) {
        text_put(text, "Cannot tell: these runs could have missed a doubling; record more of them");
    } else {
        text_printf(text, "No change larger than %s", percent(detectable, 1).text);
        if (comparison->made)
            text_printf(text, " overall, or %s in a new method",
                        percent(comparison->detectable_local, 1).text);
        text_put(text, "; more runs would sharpen this");
    }
    if (start)
        text->data[start] = (char)tolower(text->data[start]);
}

static void add_causes(struct text *text, const struct result *result)
{
    const struct comparison *comparison = &result->comparisons[result->measure];
    struct starvation starved = result->starvation;
    if (result->verdict == VERDICT_MIXED) {
        add_mixed_causes(text, result);
    } else if (starved.found && result->measure != MEASURE_PATH &&
               result->findings.items[0].kind != FINDING_FRAME && starved.same_work) {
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
    const struct finding *first = result->findings.count ? result->findings.items : NULL;
    bool changed = result->verdict != VERDICT_UNCHANGED;
    struct figure before = amount(result_ready_ms(result, BEFORE), UNIT_MS),
                  after = amount(result_ready_ms(result, AFTER), UNIT_MS);
    text_put(text, openings[result->verdict]);
    size_t opening = text->length;
    if (result->verdict == VERDICT_SLOWER && (ready->judged || result->measure == MEASURE_PATH) &&
        result_ready_ms(result, AFTER) < result_ready_ms(result, BEFORE)) {
        add_causes(text, result);
        text_printf(text, "; noise hides that in the %s, %s against %s", timed_words(ready->of_load).noun,
                    after.text, before.text);
        return;
    }
    const char *timed = opening ? timed_words(ready->of_load).lead : timed_words(ready->of_load).opening;
    if (ready->direction)
        text_printf(text, "%s %s, not %s", timed, after.text, before.text);
    else if (ready->judged)
        text_printf(text, "%s %s against %s%s", timed, after.text, before.text,
                    changed || result->fitness.flaw ? "" : ", within noise");
    else if (changed && result->measure == MEASURE_PATH && !result->normalized)
        text_printf(text, "the start takes %s against %s", after.text, before.text);
    if (word_setup_cause(text, result, text->length > opening ? "; " : ""))
        return;
    bool has_figures = text->length > opening;
    size_t without_context = text->length;
    if (has_figures)
        word_setup_context(text, result);
    /* An upgrade moves work between methods, and naming two of them would tell a reader nothing. */
    if (result->verdict == VERDICT_MIXED && text->length > without_context &&
        setup_is_upgrade(&result->setup))
        return;
    if (ready->direction && !(first && first->place != PATH_OFF && first->explained * ready->direction > 0))
        return;
    text_put(text, text->length > opening ? "; " : "");
    (changed ? add_causes : add_no_change)(text, result);
    if (changed && !has_figures)
        word_setup_context(text, result);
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
