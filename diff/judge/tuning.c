#include "diff/judge/tuning.h"

#include <string.h>

/* Nobody takes on a flag for less. */
static const double worthwhile_gain = 0.02;

/* Of the way to the better end of its interval, a remedy may hope for this: about one chance in four. */
static const double hopeful_share = 1. / 3;

void remedy_free(struct remedy *remedy)
{
    free(remedy->name);
    free(remedy->failure);
    string_list_free(&remedy->flags);
}

void tuning_free(struct tuning *tuning)
{
    ARRAY_EACH (remedy, tuning->remedies)
        remedy_free(remedy);
    free(tuning->remedies.items);
    free(tuning->omissions.items);
    free(tuning->label);
    free(tuning->jdk);
    free(tuning->archive);
    string_list_free(&tuning->training);
}

enum verdict remedy_verdict(const struct remedy *remedy)
{
    return remedy->failure || !remedy->ready.judged ? VERDICT_NONE
           : remedy->ready.direction < 0            ? VERDICT_FASTER
           : remedy->ready.direction > 0            ? VERDICT_SLOWER
                                                    : VERDICT_UNCHANGED;
}

bool remedy_wins(const struct remedy *remedy)
{
    return !remedy->failure && remedy->ready.high < 0 && remedy_change(remedy) <= -worthwhile_gain;
}

/* One start can rule out only what is grossly slower. */
bool remedy_has_hope(const struct remedy *remedy)
{
    const struct ready_change *ready = &remedy->ready;
    double change = ready->after - ready->before;
    return !remedy->failure && ready->direction <= 0 &&
           (remedy->starts < 2 ||
            change + hopeful_share * (ready->low - change) <= -worthwhile_gain * ready->before);
}

static bool is_proven(const struct remedy *remedy)
{
    return remedy->is_confirmed && remedy_verdict(remedy) == VERDICT_FASTER;
}

static int standing_of(const struct remedy *remedy)
{
    return is_proven(remedy) ? 0 : remedy_verdict(remedy) != VERDICT_NONE ? 1 : 2;
}

static int compare_remedies(const void *left, const void *right)
{
    const struct remedy *a = left, *b = right;
    double order = standing_of(a) - standing_of(b);
    order = order ? order : remedy_change(a) - remedy_change(b);
    return order ? (order > 0) - (order < 0) : strcmp(a->name, b->name);
}

void tuning_rank(struct tuning *tuning)
{
    ARRAY_SORT(tuning->remedies, compare_remedies);
}

/* Of those that gain about as much as the best, the one with the fewest flags. */
const struct remedy *tuning_best(const struct tuning *tuning, unsigned unwanted_costs)
{
    const struct remedy *fastest = NULL, *best = NULL;
    ARRAY_EACH (remedy, tuning->remedies) {
        if (!is_proven(remedy) || remedy->costs & unwanted_costs)
            continue;
        fastest = fastest ? fastest : remedy;
        if (!best || (remedy->flags.count < best->flags.count &&
                      remedy_change(remedy) - remedy_change(fastest) < worthwhile_gain))
            best = remedy;
    }
    return best;
}
