#include "diff/words/limits.h"

#include "diff/words/figures.h"

static char *word_ready_outcome(const struct ready_change *ready, const struct limit_outcome *outcome)
{
    if (!outcome->growth)
        return text_format(
            "The limit %s holds: time to Ready did not grow by the %s that these runs could show.",
            outcome->limit->text, percent(ready->detectable, 1).text);
    return text_format("The limit %s %s: time to Ready grew by %s beyond noise.", outcome->limit->text,
                       outcome->exceeded ? "is exceeded" : "holds", amount(outcome->growth, UNIT_MS).text);
}

char *word_outcome(const struct result *result, const struct limit_outcome *outcome)
{
    if (outcome->of_ready)
        return word_ready_outcome(&result->ready, outcome);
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
        if (outcome->before)
            text_printf(&text, " (%s)", percent(outcome->growth, outcome->before).text);
        text_put(&text, " beyond noise");
        for (size_t i = 0; i < MOST_CAUSES && outcome->causes[i]; i++)
            text_printf(&text, "%s%s", i ? ", " : "; the cause: ", outcome->causes[i]->title);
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

char *word_obstacle(const struct result *result, const struct limit_outcome *outcome)
{
    static const char *const reasons[] = {
        [OBSTACLE_NO_READY] = "time to Ready was not compared; give each side its pod's JSON or "
                              "ready_seconds, and leave out --measure and --from",
        [OBSTACLE_NO_PROFILES] = "the sides have no such profiles to compare; record them, or drop the limit",
        [OBSTACLE_NOT_TIME] = "the profiles do not count time; give the limit as a percentage",
        [OBSTACLE_NO_INTERVAL] = "the profiles do not say how long a sample is; pass --interval, or give the "
                                 "limit as a percentage",
        [OBSTACLE_CUT_SHORT] = "a recording was cut short, so the limit cannot be judged; record it again",
    };
    if (outcome->obstacle != OBSTACLE_UNKNOWN_WAIT)
        return text_format("--fail-over %s: %s", outcome->limit->text, reasons[outcome->obstacle]);
    return text_format(
        "--fail-over %s: the wait in %s grew by more than that, but it may be the park after Ready; if "
        "it is, name it with --idle, and if not, judge it with --idle show",
        outcome->limit->text,
        catalog_text(result->tree->catalog, result->comparisons[outcome->measure].unknown_wait));
}
