#include "diff/words/wording.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>

#include "diff/judge/starvation.h"
#include "diff/words/figures.h"
#include "jvm/spelling.h"

void word_short_name(struct text *text, const struct catalog *catalog, uint32_t name)
{
    const char *whole = catalog_text(catalog, name);
    struct name_parts parts = name_split(whole, catalog->names.items[name].java);
    text_add(text, whole + parts.type, parts.signature - parts.type);
}

static void word_side(struct text *text, const struct tree *tree, const struct side_summary *side)
{
    text_put(text, side->label);
    const char *separator = " (";
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
        size_t runs = side->measures[measure].runs;
        if (runs) {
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
        const char *part = side == BEFORE ? "before" : "after";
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

static void add_clause(struct text *text)
{
    text_put(text, text->length ? "; " : "");
}

static void describe_frame(struct text *detail, const struct tree *tree, const struct finding *finding)
{
    enum { MOST_CALLERS = 3 };
    if (tree->form.jvm)
        text_put(detail, role_terms[finding->role].label);
    size_t callers = 0;
    while (callers < finding->chain.count && finding->chain.items[callers] != finding->id)
        callers++;
    for (size_t i = callers > MOST_CALLERS ? callers - MOST_CALLERS : 0, first = i; i < callers; i++) {
        text_put(detail, i > first ? " > " : detail->length ? ", via " : "via ");
        word_short_name(detail, tree->catalog, finding->chain.items[i]);
    }
    bool jvm_work =
        finding->activity >= ACTIVITY_CLASS_LOADING && finding->activity <= ACTIVITY_LAMBDA_LINKAGE;
    bool waits = finding->activity == ACTIVITY_WAITING;
    if (finding->time_in == INTERN_NONE && !jvm_work && !waits && !finding->partial)
        return;
    add_clause(detail);
    text_put(detail, finding->partial ? "counts only its time " : "the time is ");
    if (jvm_work || finding->time_in == INTERN_NONE) {
        text_printf(detail, "in %s", activity_terms[finding->activity].label);
    } else {
        text_put(detail, waits ? "spent waiting in " : "in ");
        word_short_name(detail, tree->catalog, finding->time_in);
    }
}

static bool has_company(const struct result *result, const struct finding *finding)
{
    ARRAY_EACH (other, result->findings)
        if (other != finding && other->measure == finding->measure)
            return true;
    return false;
}

/* "new" or "gone", and then the separator; or nothing. */
static struct figure word_fate(const struct finding *finding, const char *separator)
{
    struct figure fate = {""};
    if (!finding->partial && !(finding->before && finding->after))
        snprintf(fate.text, sizeof fate.text, "%s%s", finding->before ? "gone" : "new", separator);
    return fate;
}

void word_finding(const struct result *result, struct finding *finding)
{
    const struct tree *tree = result->tree;
    struct text title = {0}, detail = {0};
    text_truncate(&detail, 0);
    switch (finding->kind) {
    case FINDING_FRAME:
        finding->name = finding->label = catalog_text(tree->catalog, finding->id);
        word_short_name(&title, tree->catalog, finding->id);
        describe_frame(&detail, tree, finding);
        break;
    case FINDING_ROLE:
        finding->name = role_terms[finding->id].key;
        finding->label = role_terms[finding->id].label;
        text_put(&detail, "as a whole; no one method explains it");
        break;
    case FINDING_ACTIVITY:
        finding->name = activity_terms[finding->id].key;
        finding->label = activity_terms[finding->id].label;
        text_printf(&detail, "spread over many callers, mostly in: %s", role_terms[finding->role].label);
        break;
    case FINDING_TIER:
        finding->name = tier_terms[finding->id].key;
        finding->label = "interpreted code";
        text_printf(&detail, "from %s to %s of Java samples", percent(finding->shares[BEFORE], 1).text,
                    percent(finding->shares[AFTER], 1).text);
        break;
    default:
        finding->name = "overall";
        finding->label = finding->partial                ? "everything else"
                         : finding->role == ROLE_STARTUP ? "the whole startup thread"
                                                         : "everything";
        text_put(&detail, has_company(result, finding) && !finding->partial
                              ? "includes the other findings; the rest is in every frame alike"
                              : "in every frame alike");
    }
    if (!title.length)
        text_put(&title, finding->label);
    enum unit unit = result_unit(result, finding->measure);
    finding->title = title.data;
    finding->detail = detail.data;
    finding->change = memory_copy_string(signed_amount(finding->after - finding->before, unit).text);
    finding->interval =
        text_format("95%%: %s%s to %s%s", finding->low > 0 ? "+" : "", short_amount(finding->low, unit).text,
                    finding->high > 0 ? "+" : "", short_amount(finding->high, unit).text);
    finding->figures =
        text_format("%s%s → %s", word_fate(finding, ": ").text, short_amount(finding->before, unit).text,
                    amount(finding->after, unit).text);
}

/* "6% more CPU", "2.0× the wall time". */
static void add_relative_change(struct text *text, const struct result *result, double change, double whole,
                                measure_id measure)
{
    if (!whole)
        text_printf(text, "more %s", result_noun(result, measure));
    else if (change / whole >= 0.5 && measure == MEASURE_WALL)
        text_printf(text, "%.1f× the %s", 1 + change / whole, result_noun(result, measure));
    else
        text_printf(text, "%s %s %s", percent(fabs(change), whole).text, change > 0 ? "more" : "less",
                    result_noun(result, measure));
}

static void add_cause(struct text *text, const struct result *result, const struct finding *finding)
{
    const struct comparison *comparison = &result->comparisons[finding->measure];
    bool of_startup = comparison->trial.by_startup_thread && finding->role == ROLE_STARTUP;
    double whole = of_startup ? comparison->whole[BEFORE] : comparison->trial.totals[BEFORE];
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
    if (tree->cut_short[BEFORE] || tree->cut_short[AFTER])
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
    int starved = starved_side(result);
    if (result->verdict == VERDICT_MIXED) {
        add_mixed_causes(text, result);
    } else if (starved >= 0 && result->findings.items[0].kind != FINDING_FRAME && cpu_work_is_same(result)) {
        text_printf(text, "about the same work, but the startup thread %s for the CPU (",
                    starved == AFTER ? "waits" : "no longer waits");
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

void word_description(struct text *text, const struct result *result)
{
    const struct measure_summary *summary = &result->sides[0].measures[result->measure];
    double startup = summary_busy(summary, ROLE_STARTUP);
    const struct facts *facts = &result->sides[0].facts;
    bool knows_ready = facts_know(facts, FACT_READY_SECONDS);
    if (knows_ready)
        text_printf(text, "Ready in %s%s", fact_figure(facts, FACT_READY_SECONDS).text,
                    summary->runs ? "; " : "");
    if (!summary->runs) {
        text_put(text, knows_ready ? "" : "facts, and no profile");
    } else if (!summary->shown) {
        text_printf(text, "every thread was idle (%s)", amount(summary->total, summary->unit).text);
    } else if (startup_stands_for(result->measure, startup, summary->shown)) {
        text_printf(text, "the startup thread takes %s", amount(startup, summary->unit).text);
        add_largest_part(text, summary->startup_activities, startup);
    } else if (result->tree->form.jvm && measure_is_thread_time(result->measure)) {
        text_printf(text, "%s of %s", amount(summary->shown, summary->unit).text,
                    result_noun(result, result->measure));
        double parts[ACTIVITY_COUNT];
        memcpy(parts, summary->activities, sizeof parts);
        /* The compilers' own threads, as the bars and the notes count them. */
        parts[ACTIVITY_JIT] =
            summary->states[ROLE_C1][STATE_RUNNING] + summary->states[ROLE_C2][STATE_RUNNING];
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
