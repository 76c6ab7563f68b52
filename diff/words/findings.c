#include "diff/words/findings.h"

#include <math.h>
#include <stdio.h>

#include "jvm/spelling.h"

void word_short_name(struct text *text, const struct catalog *catalog, uint32_t name)
{
    const char *whole = catalog_text(catalog, name);
    struct name_parts parts = name_split(whole, catalog->names.items[name].java);
    text_add(text, whole + parts.type, parts.signature - parts.type);
}

static void add_clause(struct text *text)
{
    text_put(text, text->length ? "; " : "");
}

/* On the path, the last thread that the finding's stack passes into. */
static void describe_thread(struct text *detail, const struct catalog *catalog, const struct finding *finding)
{
    for (size_t i = finding->path.count; i-- > 0;) {
        const char *name = catalog_text(catalog, finding->path.items[i]);
        if (catalog->names.items[finding->path.items[i]].awaited) {
            text_printf(detail, "on %.*s, which Ready waited for", (int)strlen(name) - 2, name + 1);
            return;
        }
    }
    text_put(detail, role_terms[ROLE_STARTUP].label);
}

static void describe_frame(struct text *detail, const struct tree *tree, const struct finding *finding)
{
    enum { MOST_CALLERS = 3 }; /* that fit a line */
    if (finding->measure == MEASURE_PATH)
        describe_thread(detail, tree->catalog, finding);
    else if (tree->form.jvm)
        text_put(detail, role_terms[finding->role].label);
    uint32_t callers[MOST_CALLERS];
    size_t end = 0, count = 0;
    while (end < finding->chain.count && finding->chain.items[end] != finding->id)
        end++;
    while (end-- && count < MOST_CALLERS)
        if (!tree->form.jvm || !catalog_is_plumbing(tree->catalog, finding->chain.items[end]))
            callers[count++] = finding->chain.items[end];
    for (size_t i = count; i-- > 0;) {
        text_put(detail, i + 1 < count ? " > " : detail->length ? ", via " : "via ");
        word_short_name(detail, tree->catalog, callers[i]);
    }
    bool jvm_work =
        finding->activity >= ACTIVITY_CLASS_LOADING && finding->activity <= ACTIVITY_LAMBDA_LINKAGE;
    bool waits = finding->activity == ACTIVITY_WAITING;
    if (finding->time_in == INTERN_NONE && !jvm_work && !waits && !finding->partial)
        return;
    add_clause(detail);
    text_put(detail, finding->partial ? "counts only its time " : "the time is ");
    if (jvm_work || finding->time_in == INTERN_NONE) {
        text_printf(detail, waits ? "spent %s" : "in %s", activity_terms[finding->activity].label);
    } else {
        text_put(detail, waits ? "spent waiting in " : "in ");
        word_short_name(detail, tree->catalog, finding->time_in);
    }
}

/* A finding leaves out other roles and what other findings claimed, so a table may give its method more. */
static void add_whole_method(struct text *detail, const struct result *result, const struct finding *finding)
{
    const double rounding = 1.005;
    const struct tree *tree = result->tree;
    double before = method_total(tree, &tree->columns[BEFORE][finding->measure], finding->id),
           after = method_total(tree, &tree->columns[AFTER][finding->measure], finding->id);
    if (result->normalized || (before <= rounding * finding->before && after <= rounding * finding->after))
        return;
    enum unit unit = result_unit(result, finding->measure);
    add_clause(detail);
    text_printf(detail, "the whole method has %s → %s", short_amount(before, unit).text,
                amount(after, unit).text);
}

static void add_move(struct text *detail, const struct result *result, const struct finding *finding)
{
    ARRAY_EACH (other, result->findings)
        if (findings_are_one_move(finding, other))
            text_printf(detail, "%smoved %s the %s", detail->length ? "; " : "",
                        finding->explained > 0 ? "here from" : "to", role_terms[other->role].label);
}

static bool has_company(const struct result *result, const struct finding *finding)
{
    ARRAY_EACH (other, result->findings)
        if (other != finding && other->measure == finding->measure)
            return true;
    return false;
}

struct figure word_fate(const struct finding *finding, const char *separator)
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
        add_move(&detail, result, finding);
        add_whole_method(&detail, result, finding);
        break;
    case FINDING_ROLE:
        finding->name = role_terms[finding->id].key;
        finding->label = role_terms[finding->id].label;
        text_put(&detail, "as a whole; no one method explains it");
        break;
    case FINDING_ACTIVITY:
        finding->name = activity_terms[finding->id].key;
        finding->label = activity_terms[finding->id].label;
        if (finding->id == ACTIVITY_LAUNCH)
            text_put(&detail, "before the first sample: scripts, the JVM's own start, agents");
        else if (finding->measure == MEASURE_PATH)
            text_put(&detail, "spread over many callers");
        else
            text_printf(&detail, "spread over many callers, mostly in: %s", role_terms[finding->role].label);
        break;
    case FINDING_TIER:
        finding->name = tier_terms[finding->id].key;
        finding->label = "interpreted code";
        text_printf(&detail, "from %s to %s of Java samples", percent(finding->shares[BEFORE], 1).text,
                    percent(finding->shares[AFTER], 1).text);
        break;
    default:
        if (finding->starved) {
            finding->name = "starved";
            finding->label = "waiting for a CPU";
            text_put(&detail, "runnable, but the CPUs were taken or the quota was spent");
            break;
        }
        finding->name = "overall";
        finding->label = finding->partial                   ? "everything else"
                         : finding->measure == MEASURE_PATH ? "all the work on the path"
                         : finding->role == ROLE_STARTUP    ? "the whole startup thread"
                                                            : "everything";
        text_put(&detail, has_company(result, finding) && !finding->partial
                              ? "includes the other findings; the rest is in every frame alike"
                              : "in every frame alike");
    }
    if (finding->place == PATH_OFF) {
        char *rest = detail.data;
        detail.data = text_format("in the background, so Ready did not wait for it; %s", rest);
        free(rest);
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

char *word_rest(const struct result *result)
{
    if (!result->findings.count || result->findings.items->measure != MEASURE_PATH || result->normalized)
        return NULL;
    return text_format("The rest of the change in time to Ready, %s, is in no finding.",
                       signed_amount(round(result_rest_ms(result)), UNIT_MS).text);
}
