#include "diff/history/headlines.h"

#include "diff/history/regressions.h"
#include "diff/history/warm_up.h"
#include "diff/words/figures.h"

static char *word_warm_up(const struct history *history)
{
    const struct warm_up *warm_up = &history->warm_up;
    enum unit unit = history->entries.items[warm_up->last].summary.measures[warm_up->measure].unit;
    const char *noun = catalog_measure(history->catalog, warm_up->measure)->noun,
               *first = history_label(history, warm_up->first),
               *level = history_label(history, warm_up->level), *last = history_label(history, warm_up->last);
    struct figure at_first = amount(warm_up_cost(history, warm_up->measure, warm_up->first), unit),
                  at_level = amount(warm_up_cost(history, warm_up->measure, warm_up->level), unit),
                  at_last = amount(warm_up_cost(history, warm_up->measure, warm_up->last), unit);
    if (warm_up->levelling == LEVELLING_NO_GAIN)
        return text_format("Warm-up shows no gain beyond noise: %s takes %s of %s, and %s takes %s", first,
                           at_first.text, noun, last, at_last.text);
    if (warm_up->levelling == LEVELLING_FOUND)
        return text_format("The gain levels off at %s: it takes %s of %s, against %s at %s and %s at %s",
                           level, at_level.text, noun, at_first.text, first, at_last.text, last);
    bool is_clear = warm_up->levelling == LEVELLING_NOT_YET;
    return text_format(
        "%s: %s takes %s of %s, against %s at %s; %s",
        is_clear ? "The gain has not levelled off" : "Cannot tell whether the gain has levelled off", last,
        at_last.text, noun, at_level.text, level, is_clear ? "try more warm-up" : "record more runs");
}

/* The oldest of the open regressions, or NULL. */
static const struct regression *first_open(const struct history *history, size_t *count)
{
    const struct regression *first = NULL;
    *count = 0;
    ARRAY_EACH (regression, history->regressions)
        if (regression->standing == REGRESSION_OPEN && !(*count)++)
            first = regression;
    return first;
}

/* A regression on the latest night is the news, whatever else is open. */
static bool has_fresh_regression(const struct history *history)
{
    const struct step *latest = &ARRAY_LAST(history->entries).step;
    return history->regressions.count && ARRAY_LAST(history->regressions).step == latest &&
           latest->verdict != VERDICT_FASTER;
}

static char *word_state(const struct history *history, const struct regression *oldest, size_t open)
{
    struct text text = {0};
    const struct step *step = oldest->step;
    TEXT_PUT_ALL(&text, step->kind == STEP_DRIFT ? "Slower by a drift since " : "Still slower since ",
                 history_label(history, regression_start(oldest)));
    if (oldest->cause)
        TEXT_PUT_ALL(&text, ", in ", oldest->cause->title, ": ", oldest->cause->change,
                     step->kind == STEP_DRIFT ? "" : " when it came");
    if (open > 1)
        text_printf(&text, "%s %s %s open too", oldest->cause ? ";" : ":",
                    counted((double)open - 1, "later regression").text, open > 2 ? "are" : "is");
    return text.data;
}

char *history_headline(const struct history *history)
{
    const struct history_entry *latest = &ARRAY_LAST(history->entries);
    if (latest->error)
        return text_format("Unreadable: the latest entry is damaged, empty or of another kind  ·  %s",
                           latest->side.label);
    if (history->warm_up.levelling)
        return word_warm_up(history);
    size_t open;
    const struct regression *oldest = first_open(history, &open);
    if (oldest && !has_fresh_regression(history))
        return word_state(history, oldest, open);
    const struct step *drift = history->drifts.count ? &ARRAY_LAST(history->drifts) : NULL;
    if (drift && drift->after.end == history->entries.count)
        return drift_headline(history, drift);
    char *own = entry_headline(latest), *headline = text_format("%s  ·  %s", own, latest->side.label);
    free(own);
    return headline;
}

enum verdict history_tone(const struct history *history)
{
    const struct history_entry *latest = &ARRAY_LAST(history->entries);
    size_t open;
    if (latest->error || first_open(history, &open))
        return VERDICT_SLOWER;
    return history->warm_up.levelling ? VERDICT_NONE : latest->step.verdict;
}

char *history_description(const struct history *history)
{
    size_t count = history->entries.count;
    return text_format("%zu %s, %s to %s, each compared with %s", count, count == 1 ? "entry" : "entries",
                       history_label(history, 0), history_label(history, count - 1),
                       history->baseline ? history->baseline : "the entries since the last change");
}

char *entry_headline(const struct history_entry *entry)
{
    return entry->error    ? text_format("Unreadable: %s", entry->error)
           : entry->unlike ? text_format("New baseline: %s", entry->unlike)
                           : memory_copy_string(entry->step.headline);
}

char *drift_headline(const struct history *history, const struct step *drift)
{
    return text_format("Drift from %s to %s. %s", history_label(history, drift->before.first),
                       history_label(history, drift->after.end - 1), drift->headline);
}

char *regression_headline(const struct history *history, const struct regression *regression)
{
    const char *start = history_label(history, regression_start(regression)),
               *what = regression->step->headline,
               *how = regression->step->kind == STEP_DRIFT ? ", by a drift" : "";
    struct text line = {0};
    if (regression->standing == REGRESSION_OPEN)
        text_put(&line, "Open since ");
    else
        TEXT_PUT_ALL(&line,
                     regression->standing == REGRESSION_FIXED ? "Fixed in "
                                                              : "Not followed past the new baseline ",
                     history_label(history, regression->ended), ", open since ");
    TEXT_PUT_ALL(&line, start, how, ": ");
    /* A step that also fixed something may have a headline about that. */
    if (regression->step->verdict != VERDICT_SLOWER && regression->cause)
        TEXT_PUT_ALL(&line, regression->cause->change, " in ", regression->cause->title);
    else
        text_put(&line, strstr(what, ": ") ? strstr(what, ": ") + 2 : what);
    return line.data;
}

string_list history_in_brief(const struct history *history)
{
    enum { MOST_OPEN = 5, MOST_LINES = 7 }; /* the index has them all */
    string_list lines = {0};
    for (int open = 1; open >= 0; open--)
        for (size_t i = history->regressions.count; i-- > 0 && lines.count < (open ? MOST_OPEN : MOST_LINES);)
            if ((history->regressions.items[i].standing == REGRESSION_OPEN) == open)
                ARRAY_PUSH(lines, regression_headline(history, &history->regressions.items[i]));
    for (size_t i = history->drifts.count; i-- > 0 && lines.count < MOST_LINES;)
        if (history->drifts.items[i].verdict != VERDICT_SLOWER)
            ARRAY_PUSH(lines, drift_headline(history, &history->drifts.items[i]));
    return lines;
}
