#include "diff/summary/scarcity.h"
#include "diff/words/figures.h"
#include "diff/words/notes.h"

/* In a diff it explains nothing unless it changed, which has a note of its own. */
static void starved(struct text *text, const struct result *result)
{
    struct runnable runnable = runnable_time(result_subject(result));
    if (runnable.is_starved && !result->is_diff)
        text_printf(text, "The %s is starved of CPU: it is awake for %s and runs for %s.",
                    result_has(result, MEASURE_PATH) ? "path to Ready" : "startup thread",
                    amount(runnable.awake, UNIT_MS).text, amount(runnable.ran, UNIT_MS).text);
}

/* A change of collector has a note of its own. */
static void fallback_collector(struct text *text, const struct result *result)
{
    const struct collector *before = facts_collector(&result->sides[BEFORE].facts),
                           *collector = facts_collector(&result_subject(result)->facts);
    if (collector_is_fallback(collector) && (!before || before == collector) &&
        !setup_flag(&result->setup.after, collector->flag))
        text_printf(text, "The collector of %s is %s, which the JVM picks %s.", result_subject(result)->label,
                    collector->name, collector->picked_when);
}

const struct note_rule diagnosis_rules[] = {
    {"starved", starved, true},
    {"serial-collector", fallback_collector, false},
    {0},
};
