#include "diff/judge/pairs.h"

#include <math.h>

#include "diff/judge/statistics.h"

/* A pair is odd beyond this many deviations, as the median distance implies them. */
static const double odd_deviations = 5.4;

/* More than one in so many are not odd, but how the program behaves. */
enum { PAIRS_PER_ODD = 6 };

/* Times are kept to the microsecond, but no start is timed more finely than this share. */
static const double least_error = 1e-4;

/* Starts alone overrule a lockstep only if chance would part them so far this seldom. */
static const double disagreement_rate = 0.002;

struct pair {
    double distance; /* from the median; first, to sort by */
    double before, after, difference;
};

typedef ARRAY(struct pair) pair_list;

static pair_list match_rounds(const timed_starts *before, const timed_starts *after, bool in_lockstep)
{
    pair_list pairs = {0};
    ARRAY_EACH (late, *after) {
        double sum = 0, partners = 0;
        ARRAY_EACH (early, *before) {
            sum += early->round == late->round ? early->seconds : 0;
            partners += early->round == late->round;
        }
        if (partners && late->in_lockstep == in_lockstep)
            ARRAY_PUSH(pairs,
                       (struct pair){0, sum / partners, late->seconds, log(late->seconds * partners / sum)});
    }
    return pairs;
}

/* Moves the odd ones to the end. */
static size_t count_odd(pair_list *pairs)
{
    ARRAY(double) differences = {0};
    ARRAY_EACH (pair, *pairs)
        ARRAY_PUSH(differences, pair->difference);
    struct robust_spread spread = robust_spread(differences.items, differences.count);
    free(differences.items);
    ARRAY_EACH (pair, *pairs)
        pair->distance = fabs(pair->difference - spread.median);
    ARRAY_SORT(*pairs, memory_compare_doubles);
    double furthest = odd_deviations * spread.deviation;
    size_t odd = 0;
    while (odd < pairs->count / PAIRS_PER_ODD && pairs->items[pairs->count - 1 - odd].distance > furthest)
        odd++;
    return odd;
}

static struct pairs summarize(const timed_starts *before, const timed_starts *after, bool in_lockstep)
{
    pair_list list = match_rounds(before, after, in_lockstep);
    if (!list.count)
        return (struct pairs){0};
    struct pairs pairs = {list.count, count_odd(&list), in_lockstep};
    list.count -= pairs.odd;
    double count = (double)list.count, squares = 0;
    ARRAY_EACH (pair, list) {
        pairs.before += pair->before / count;
        pairs.after += pair->after / count;
        pairs.difference += pair->difference / count;
    }
    ARRAY_EACH (pair, list)
        squares += pow(pair->difference - pairs.difference, 2);
    pairs.error = list.count > 1 ? fmax(sqrt(squares / (count - 1) / count), least_error) : INFINITY;
    free(list.items);
    return pairs;
}

double pairs_margin(const struct pairs *pairs, double probability)
{
    size_t used = pairs->count - pairs->odd;
    return used > 1 ? student_threshold(probability, used - 1) * pairs->error : INFINITY;
}

/* A wait on another thread than main runs on during the other side's turns, and only starts alone show it. */
struct pairs pairs_compare(const timed_starts *before, const timed_starts *after)
{
    struct pairs lockstep = summarize(before, after, true), alone = summarize(before, after, false);
    if (!lockstep.count)
        return alone;
    double gap = fabs(alone.difference - lockstep.difference);
    if (alone.count < ENOUGH_PAIRS) {
        lockstep.needs_starts_alone =
            alone.count && gap > interval_errors * ready_prior_deviation * sqrt(2 / (double)alone.count);
        return lockstep;
    }
    alone.lockstep_hid_a_wait =
        gap > pairs_margin(&alone, disagreement_rate) + fmin(lockstep.error, ready_prior_deviation);
    return alone.lockstep_hid_a_wait ? alone : lockstep;
}

static timed_starts by_main_cpu(const timed_starts *starts)
{
    timed_starts times = {0};
    ARRAY_EACH (start, *starts)
        if (start->main_cpu_seconds)
            ARRAY_PUSH(times,
                       (struct timed_start){start->round, start->main_cpu_seconds, start->in_lockstep});
    return times;
}

struct pairs pairs_compare_main_cpu(const timed_starts *before, const timed_starts *after, bool in_lockstep)
{
    timed_starts early = by_main_cpu(before), late = by_main_cpu(after);
    struct pairs pairs = summarize(&early, &late, in_lockstep);
    free(early.items);
    free(late.items);
    return pairs;
}
