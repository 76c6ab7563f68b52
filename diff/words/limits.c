#include "diff/words/limits.h"

#include "diff/words/setup_causes.h"

#include "diff/words/figures.h"
#include "diff/words/fitness.h"
#include "diff/words/sides.h"

/* A larger share says only that there was next to nothing before. */
static const double most_telling_share = 10;

/* "290 ms (6%)". */
static void add_size(struct text *text, const struct result *result, const struct limit_outcome *outcome,
                     double size)
{
    text_put(text, amount(size, outcome->of_ready ? UNIT_MS : result_unit(result, outcome->measure)).text);
    if (size < most_telling_share * outcome->before)
        text_printf(text, " (%s)", percent(size, outcome->before).text);
}

static void add_growth(struct text *text, const struct result *result, const struct limit_outcome *outcome,
                       const char *noun)
{
    text_printf(text, "%s grew by ", noun);
    add_size(text, result, outcome, outcome->growth);
    text_put(text, " beyond noise");
    for (size_t i = 0; i < MOST_CAUSES && outcome->causes[i]; i++)
        text_printf(text, "%s%s", i ? ", " : "; the cause: ", outcome->causes[i]->title);
    text_put(text, ".");
}

static void add_doubt(struct text *text, const struct result *result, const struct limit_outcome *outcome,
                      const char *noun)
{
    if (outcome->doubt == DOUBT_PARK) {
        text_put(text, "a wait grew by more than that, and may come before Ready or after it.");
        return;
    }
    if (outcome->doubt == DOUBT_UNFIT) {
        word_flaw(text, result);
        text_printf(text, ". %s", word_remedy(result));
        return;
    }
    text_printf(text, "%s grew by ", noun);
    add_size(text, result, outcome, outcome->change);
    text_put(text, ", which is likely over it, but could be noise. More runs would tell.");
}

char *word_outcome(const struct result *result, const struct limit_outcome *outcome)
{
    static const char *const standings[] = {[LIMIT_WITHIN] = "holds",
                                            [LIMIT_OPEN] = "is undecided",
                                            [LIMIT_IN_DOUBT] = "is in doubt",
                                            [LIMIT_EXCEEDED] = "is exceeded"};
    /* A recorder slows a start, so the path is not the time to Ready that the headline gives. */
    const char *noun = outcome->of_ready ? timed_words(result->ready.of_load).noun
                       : outcome->measure == MEASURE_PATH && result->tree->facts[AFTER].starts.count
                           ? "time on the profiled path"
                           : result_noun(result, outcome->measure);
    struct text text = {0};
    text_printf(&text, "The limit %s %s: ", outcome->limit->text, standings[outcome->standing]);
    if (outcome->limit->of_classes) {
        word_class_limit(&text, result, outcome);
        return text.data;
    }
    if (outcome->standing == LIMIT_IN_DOUBT)
        add_doubt(&text, result, outcome, noun);
    else if (outcome->growth)
        add_growth(&text, result, outcome, noun);
    else
        text_put(&text, "nothing grew beyond noise.");
    if (outcome->standing == LIMIT_OPEN) {
        text_printf(&text, " These runs could have missed up to ");
        add_size(&text, result, outcome, outcome->most);
        text_printf(&text, " more %s.", noun);
    }
    return text.data;
}

char *word_obstacle(const struct limit_outcome *outcome)
{
    static const char *const reasons[] = {
        [OBSTACLE_NO_READY] = "time to Ready was not compared; give each side its pod's JSON or "
                              "ready_seconds, and leave out --measure, --from and --load",
        [OBSTACLE_NO_PROFILES] = "the sides have no such profiles to compare; record them, or drop the limit",
        [OBSTACLE_NOT_TIME] = "the profiles do not count time; give the limit as a percentage",
        [OBSTACLE_NO_INTERVAL] = "the profiles do not say how long a sample is; pass --interval, or give the "
                                 "limit as a percentage",
        [OBSTACLE_NO_CLASSES] = "the sides do not both count their classes, in the same way; use jflame "
                                "record, or give each a log with -Xlog:class+load",
        [OBSTACLE_UNSEEN] = "the JDK's recorder does not see those threads; record with async-profiler",
        [OBSTACLE_NO_MATCH] = "it matches nothing on either side; name ready, a measure, a role, an "
                              "activity, or a pattern over dotted names",
    };
    return text_format("--fail-over %s: %s", outcome->limit->text, reasons[outcome->obstacle]);
}
