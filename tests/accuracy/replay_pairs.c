/*
 * Draws experiments from recorded pairs, and puts each through the product's stopping rule and its test.
 *   replay_pairs TRIALS MOST_PAIRS fixed|early|limit as-recorded|swapped <PAIRS
 * A line of PAIRS is: 1 if in lockstep, then the seconds to Ready and of main's CPU, before and after. With
 * `swapped`, each pair's sides change places at random. It prints the trials that were slower and faster,
 * and the mean number of pairs.
 */
#include <stdio.h>

#include "base/text.h"
#include "diff/judge/ready.h"
#include "record/stopping.h"

struct recorded_pair {
    double ready[MAX_SIDES], cpu[MAX_SIDES];
};

struct replay {
    ARRAY(struct recorded_pair) pools[2]; /* alone, and in lockstep */
    size_t most_pairs;
    bool stops_early, swaps;
    limit_list limits;
    unsigned short seed[3];
};

static void draw_pair(struct replay *replay, bool in_lockstep, struct facts *facts)
{
    size_t place = (size_t)nrand48(replay->seed) % replay->pools[in_lockstep].count;
    const struct recorded_pair *pair = &replay->pools[in_lockstep].items[place];
    int swap = replay->swaps && erand48(replay->seed) < 0.5;
    for (int side = 0; side < MAX_SIDES; side++) {
        struct timed_start start = {facts[side].starts.count, pair->ready[side ^ swap], in_lockstep,
                                    pair->cpu[side ^ swap]};
        ARRAY_PUSH(facts[side].starts, start);
        if (in_lockstep)
            facts_observe(&facts[side], FACT_READY_SECONDS, FROM_RECORD, start.seconds);
    }
}

/* Returns the direction of its verdict. */
static int run_trial(struct replay *replay, size_t *pairs_used)
{
    struct facts facts[MAX_SIDES] = {0};
    for (int i = 0; i < PAIRS_ALONE; i++)
        draw_pair(replay, false, facts);
    for (;;) {
        struct pairs pairs = pairs_compare(&facts[BEFORE].starts, &facts[AFTER].starts);
        bool is_over = pairs.count >= replay->most_pairs ||
                       (replay->stops_early && stopping_judge(&pairs, &replay->limits));
        if (is_over && !pairs.needs_starts_alone) {
            *pairs_used += pairs.count;
            break;
        }
        draw_pair(replay, !pairs.needs_starts_alone && !pairs.lockstep_hid_a_wait, facts);
    }
    int direction = ready_compare(&facts[BEFORE], &facts[AFTER], (struct side[MAX_SIDES]){0}).direction;
    facts_free(&facts[BEFORE]);
    facts_free(&facts[AFTER]);
    return direction;
}

int main(int count, char **arguments)
{
    if (count != 5)
        return 2;
    struct replay replay = {.most_pairs = strtoul(arguments[2], NULL, 10),
                            .stops_early = strcmp(arguments[3], "fixed") != 0,
                            .swaps = strcmp(arguments[4], "swapped") == 0};
    if (strcmp(arguments[3], "limit") == 0)
        ARRAY_PUSH(replay.limits, (struct limit){.measure = MEASURE_UNSTATED, .allowed = 0.05});
    for (char line[256], *rest; fgets(line, sizeof line, stdin);) {
        bool in_lockstep = strtol(line, &rest, 10);
        struct recorded_pair pair;
        for (int side = 0; side < MAX_SIDES; side++) {
            pair.ready[side] = strtod(rest, &rest);
            pair.cpu[side] = strtod(rest, &rest);
        }
        ARRAY_PUSH(replay.pools[in_lockstep], pair);
    }
    size_t trials = strtoul(arguments[1], NULL, 10), slower = 0, faster = 0, pairs_used = 0;
    for (size_t trial = 0; trial < trials && replay.pools[false].count && replay.pools[true].count; trial++) {
        int direction = run_trial(&replay, &pairs_used);
        slower += direction > 0;
        faster += direction < 0;
    }
    printf("%zu %zu %g\n", slower, faster, (double)pairs_used / (double)trials);
    free(replay.pools[false].items);
    free(replay.pools[true].items);
    free(replay.limits.items);
    return !pairs_used;
}
