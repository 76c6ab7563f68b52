#include "diff/history/warm_up.h"

/* Once no more than this of the whole gain is left, more warm-up buys little. */
static const double level_share = 0.1;

/* Nights with one recipe differ far less in the time that they spend warming up. */
static const double least_warm_up_factor = 3;

static const char digits[] = "0123456789";

/* The one number in a name such as warmup-250; negative if it has none or several, as a date does. */
static double amount_in(const char *label)
{
    const char *start = label + strcspn(label, digits);
    return *start && !strpbrk(start + strspn(start, digits), digits) ? (double)strtoull(start, NULL, 10) : -1;
}

static bool is_series(const struct history *history, size_t first, size_t last)
{
    const double least_date = 19700101;
    double former = -1;
    bool counts_up = true; /* as builds and nights do */
    ARRAY_EACH (entry, history->entries) {
        double amount = amount_in(entry->side.label);
        if (amount <= former || amount >= least_date)
            return false;
        counts_up &= former < 0 || amount == former + 1;
        former = amount;
    }
    double least = facts_value(&history->entries.items[first].summary.facts, FACT_WARMUP_SECONDS),
           most = facts_value(&history->entries.items[last].summary.facts, FACT_WARMUP_SECONDS);
    const char *slash = strrchr(history->folder, '/');
    return strcasestr(history_label(history, last), "warm") || most > least_warm_up_factor * least ||
           (!counts_up && strcasestr(slash && slash[1] ? slash : history->folder, "warm"));
}

double warm_up_cost(const struct history *history, measure_id measure, size_t index)
{
    return history->entries.items[index].summary.measures[measure].shown;
}

/* Time to Ready may grow with the warm-up and decide the verdict, so the findings count too. */
static bool gains(const struct history *history, size_t from, size_t to)
{
    struct step step = {STEP_CHECK, span_of_one(from), span_of_one(to)};
    struct error unlike;
    bool gained = history_take_step(history, &step, &unlike) == 0 &&
                  (step.verdict == VERDICT_FASTER || (step.causes.count && step.causes.items->delta < 0));
    step_free(&step);
    return gained;
}

/* The first that all sound entries have in one unit. */
static measure_id common_measure(const struct history *history, size_t last)
{
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
        bool common = true;
        ARRAY_EACH (entry, history->entries)
            common &= entry->error || (entry->summary.measures[measure].runs &&
                                       entry->summary.measures[measure].unit ==
                                           history->entries.items[last].summary.measures[measure].unit);
        if (common)
            return measure;
    }
    return MEASURE_UNSTATED;
}

/* `sound` are the entries that are not damaged. */
static struct warm_up find_level(const struct history *history, const size_t *sound, size_t count)
{
    size_t first = sound[0], last = sound[count - 1], level = count - 1;
    struct warm_up warm_up = {LEVELLING_UNASKED, common_measure(history, last), first, sound[count - 2],
                              last};
    if (warm_up.measure == MEASURE_UNSTATED)
        return warm_up;
    double least = warm_up_cost(history, warm_up.measure, last),
           gain = warm_up_cost(history, warm_up.measure, first) - least;
    while (level > 1 &&
           warm_up_cost(history, warm_up.measure, sound[level - 1]) - least <= level_share * gain)
        level--;
    if (gain <= 0 || !gains(history, first, last)) {
        warm_up.levelling = LEVELLING_NO_GAIN;
    } else if (level < count - 1) {
        warm_up.levelling = LEVELLING_FOUND;
        warm_up.level = sound[level];
    } else {
        warm_up.levelling = gains(history, warm_up.level, last) ? LEVELLING_NOT_YET : LEVELLING_UNCLEAR;
    }
    return warm_up;
}

struct warm_up warm_up_judge(const struct history *history)
{
    ARRAY(size_t) sound = {0};
    for (size_t index = 0; index < history->entries.count; index++)
        if (!history->entries.items[index].error)
            ARRAY_PUSH(sound, index);
    struct warm_up warm_up = sound.count > 1 && is_series(history, sound.items[0], ARRAY_LAST(sound))
                                 ? find_level(history, sound.items, sound.count)
                                 : (struct warm_up){0};
    free(sound.items);
    return warm_up;
}
