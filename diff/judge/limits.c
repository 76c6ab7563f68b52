#include "diff/judge/limits.h"

#include <ctype.h>
#include <math.h>

#include "diff/words/figures.h"
#include "diff/words/wording.h"

int limit_parse(limit_list *limits, const char *text, struct error *err)
{
    const char *equals = strrchr(text, '='), *size = equals ? equals + 1 : text;
    ARRAY_PUSH(*limits,
               (struct limit){
                   .text = text_printable(text), .measure = MEASURE_UNSTATED, .role = -1, .activity = -1});
    struct limit *limit = &ARRAY_LAST(*limits);
    char *unit;
    double number = strtod(size, &unit);
    limit->is_time = strcmp(unit, "%") != 0;
    limit->allowed = limit->is_time ? duration_parse(size) : number / 100;
    if (!isdigit((unsigned char)*size) || !(limit->allowed >= 0 && isfinite(limit->allowed)) ||
        equals == text)
        return error_set(
            err,
            "--fail-over %s: expected a percentage or a time, as in 5%%, 200ms, gc=10%% or 'com\\.acme=50ms'",
            text);
    if (!equals)
        return 0;
    limit->what = text_format("%.*s", (int)(strrchr(limit->text, '=') - limit->text), limit->text);
    limit->measure = strcmp(limit->what, "other") == 0 ? MEASURE_UNSTATED : measures_find(NULL, limit->what);
    if (limit->measure != MEASURE_UNSTATED || strcmp(limit->what, "total") == 0 ||
        strcmp(limit->what, "overall") == 0) {
        free(limit->what);
        limit->what = NULL;
        return 0;
    }
    limit->role = term_find(role_terms, ROLE_COUNT, limit->what);
    limit->activity = term_find(activity_terms, ACTIVITY_COUNT, limit->what);
    if (limit->role >= 0 || limit->activity >= 0)
        return 0;
    struct pattern *pattern = pattern_compile(limit->what, err);
    if (pattern)
        ARRAY_PUSH(limit->frames, pattern);
    return pattern ? 0 : -1;
}

void limit_list_free(limit_list *limits)
{
    ARRAY_EACH (limit, *limits) {
        free(limit->text);
        free(limit->what);
        pattern_list_free(&limit->frames);
    }
    free(limits->items);
}

struct tally {
    double before, after, unknown_wait_before;
    double changes[UINT8_MAX + 1]; /* by owner */
};

static bool *find_matching_nodes(const struct limit *limit, const struct tree *tree)
{
    bool *names = memory_zeroed(tree->catalog->names.count, sizeof *names);
    for (uint32_t name = 0; limit->frames.count && name < tree->catalog->names.count; name++)
        names[name] = pattern_list_finds(&limit->frames, catalog_text(tree->catalog, name));
    bool *under = trial_nodes_under(tree, names);
    free(names);
    return under;
}

static bool covers(const struct limit *limit, const struct trial *trial, const struct leaf *leaf,
                   const bool *under)
{
    if (!limit->what)
        return !trial->by_startup_thread || leaf->class.role == ROLE_STARTUP;
    return leaf->class.role == limit->role || leaf->class.activity == limit->activity || under[leaf->node];
}

static struct tally count_covered(const struct limit *limit, const struct trial *trial, const bool *under)
{
    struct tally tally = {0};
    TRIAL_EACH_RUN (run, trial) {
        for (size_t i = 0; i < run->leaf_count; i++) {
            if (run->owners[i] == OWNER_IDLE || !covers(limit, trial, &run->leaves[i], under))
                continue;
            double weight = run->leaves[i].weight * run->share;
            double *before =
                run->owners[i] == OWNER_UNKNOWN_WAIT ? &tally.unknown_wait_before : &tally.before;
            *(run->side == BEFORE ? before : &tally.after) += weight;
            tally.changes[run->owners[i]] += run->side == BEFORE ? -weight : weight;
        }
    }
    return tally;
}

static double growth_of(const finding_list *findings, measure_id measure, const struct tally *tally)
{
    double growth = 0;
    ARRAY_EACH (finding, *findings)
        if (finding->measure == measure && finding->explained > 0)
            growth += fmax(tally->changes[finding->owner], 0);
    return growth;
}

static void add_causes(struct text *text, const struct result *result, measure_id measure,
                       const struct tally *tally)
{
    enum { MOST_CAUSES = 3 };
    int count = 0;
    ARRAY_EACH (finding, result->findings)
        if (finding->measure == measure && finding->explained > 0 && tally->changes[finding->owner] > 0 &&
            count < MOST_CAUSES)
            text_printf(text, "%s%s", count++ ? ", " : "; the cause: ", finding->title);
}

static char *word_outcome(const struct limit_outcome *outcome, const struct result *result,
                          const struct tally *tally)
{
    const struct limit *limit = outcome->limit;
    const struct comparison *comparison = &result->comparisons[outcome->measure];
    enum unit unit = result_unit(result, outcome->measure);
    if (!outcome->matched)
        return text_format(
            "The limit %s matches nothing on either side. It takes a role, an activity, or a pattern over "
            "dotted names.",
            limit->text);
    struct text text = {0};
    text_printf(&text, "The limit %s %s: ", limit->text, outcome->exceeded ? "is exceeded" : "holds");
    if (outcome->growth) {
        text_printf(&text, "%s grew by %s", result_noun(result, outcome->measure),
                    amount(outcome->growth, unit).text);
        if (tally->before)
            text_printf(&text, " (%s)", percent(outcome->growth, tally->before).text);
        text_put(&text, " beyond noise");
        add_causes(&text, result, outcome->measure, tally);
    } else {
        text_put(&text, "nothing grew beyond noise");
    }
    text_put(&text, ".");
    if (!outcome->exceeded)
        text_printf(&text,
                    " Apart from any findings there is no change larger than %s overall, or %s in a new "
                    "method; more runs would sharpen this.",
                    percent(comparison->detectable_overall, 1).text,
                    percent(comparison->detectable_local, 1).text);
    return text.data;
}

static double excess_of(const struct limit_outcome *outcome)
{
    return outcome->growth ? outcome->growth / outcome->allowed : 0;
}

static int judge_ready(const struct limit *limit, const struct result *result, struct limit_outcome *outcome,
                       struct error *err)
{
    const struct ready_change *ready = &result->ready;
    if (!ready->judged)
        return error_set(err,
                         "--fail-over %s: time to Ready was not compared; give each side its pod's JSON or "
                         "ready_seconds, and leave out --measure and --from",
                         limit->text);
    *outcome = (struct limit_outcome){.limit = limit, .matched = true, .measure = result->measure};
    outcome->growth = ready->direction > 0 ? 1000 * (ready->after - ready->before) : 0;
    outcome->allowed = limit->is_time ? limit->allowed : limit->allowed * 1000 * ready->before;
    outcome->exceeded = outcome->growth > outcome->allowed;
    outcome->text =
        outcome->growth
            ? text_format("The limit %s %s: time to Ready grew by %s beyond noise.", limit->text,
                          outcome->exceeded ? "is exceeded" : "holds", amount(outcome->growth, UNIT_MS).text)
            : text_format(
                  "The limit %s holds: time to Ready did not grow by the %s that these runs could show.",
                  limit->text, percent(ready->detectable, 1).text);
    return 0;
}

static int judge_profiles(const struct limit *limit, const struct result *result,
                          struct limit_outcome *outcome, struct error *err)
{
    bool *under = find_matching_nodes(limit, result->tree), judged = false, matched = false;
    struct tally worst = {0};
    const char *unjudged_wait = NULL;
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
        const struct comparison *comparison = &result->comparisons[measure];
        bool timeless = limit->is_time && result_unit(result, measure) != UNIT_MS;
        if (!comparison->made || (limit->measure != MEASURE_UNSTATED && limit->measure != measure) ||
            (timeless && measure_is_other(measure)))
            continue;
        if (timeless) {
            judged = false;
            break;
        }
        struct tally tally = count_covered(limit, &comparison->trial, under);
        struct limit_outcome here = {.limit = limit, .measure = measure};
        here.growth =
            growth_of(&result->findings, measure, &tally) + growth_of(&result->repeats, measure, &tally);
        here.allowed = limit->is_time ? limit->allowed : limit->allowed * tally.before;
        here.exceeded = here.growth > here.allowed;
        if (tally.changes[OWNER_UNKNOWN_WAIT] > fmax(here.allowed, tally.unknown_wait_before / 2))
            unjudged_wait = catalog_text(result->tree->catalog, comparison->unknown_wait);
        if (!judged || excess_of(&here) > excess_of(outcome) ||
            (!outcome->growth && measure == result->measure)) {
            *outcome = here;
            worst = tally;
        }
        judged = true;
        matched |= tally.before + tally.after > 0;
    }
    free(under);
    if (!judged && measure_is_other(result->measure))
        return error_set(err,
                         "--fail-over %s: the profiles do not count time; give the limit as a percentage",
                         limit->text);
    if (!judged)
        return error_set(
            err,
            "--fail-over %s: the profiles do not say how long a sample is; pass --interval, or give the "
            "limit as a percentage",
            limit->text);
    if (!outcome->exceeded && (result->tree->cut_short[BEFORE] || result->tree->cut_short[AFTER]))
        return error_set(
            err, "--fail-over %s: a recording was cut short, so the limit cannot be judged; record it again",
            limit->text);
    if (!outcome->exceeded && unjudged_wait)
        return error_set(
            err,
            "--fail-over %s: the wait in %s grew by more than that, but it may be the park after Ready; if "
            "it is, name it with --idle, and if not, judge it with --idle show",
            limit->text, unjudged_wait);
    outcome->matched = matched;
    outcome->text = word_outcome(outcome, result, &worst);
    return 0;
}

int limit_judge(const struct limit *limit, const struct result *result, struct limit_outcome *outcome,
                struct error *err)
{
    bool is_bare = !limit->what && limit->measure == MEASURE_UNSTATED,
         has_profiles = result_has(result, result->measure);
    if ((limit->what && strcmp(limit->what, "ready") == 0) || (is_bare && !has_profiles))
        return judge_ready(limit, result, outcome, err);
    if (is_bare && result->ready.judged && judge_ready(limit, result, outcome, err) == 0) {
        if (outcome->exceeded)
            return 0;
        free(outcome->text);
    }
    if (!has_profiles || (limit->measure != MEASURE_UNSTATED && !result->comparisons[limit->measure].made))
        return error_set(
            err, "--fail-over %s: the sides have no such profiles to compare; record them, or drop the limit",
            limit->text);
    return judge_profiles(limit, result, outcome, err);
}
