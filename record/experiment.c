#include "record/experiment.h"

#include <math.h>

/* Without --runs. Past these, more starts sharpen little; and each of the loaded ones is a recording to read.
 */
enum { MOST_ROUNDS = 200, MOST_LOADED_ROUNDS = 10 };

static size_t side_count(const struct experiment *experiment)
{
    return experiment->options.variants->count;
}

static struct pairs step_to(const struct experiment *experiment, size_t side)
{
    return pairs_compare(&experiment->contenders[side - 1].facts.starts,
                         &experiment->contenders[side].facts.starts);
}

struct pairs experiment_estimate(const struct experiment *experiment)
{
    return side_count(experiment) > 1 ? step_to(experiment, side_count(experiment) - 1) : (struct pairs){0};
}

size_t experiment_timed_rounds(const struct experiment *experiment)
{
    const size_t *rounds = experiment->rounds;
    size_t alone = rounds[ROUND_ALONE] > ENOUGH_PAIRS ? rounds[ROUND_ALONE] - ENOUGH_PAIRS : 0;
    return rounds[ROUND_TIMED] + rounds[ROUND_LOCKSTEP] + rounds[ROUND_LOADED] + alone;
}

bool experiment_has_results(const struct experiment *experiment)
{
    return experiment_timed_rounds(experiment) || experiment->rounds[ROUND_PROFILED];
}

static bool has_load(const struct experiment *experiment)
{
    return experiment->options.variants->items->load;
}

static size_t most_rounds(const struct experiment *experiment)
{
    if (experiment->options.runs)
        return (size_t)experiment->options.runs;
    return side_count(experiment) == 1 ? ENOUGH_PAIRS
           : has_load(experiment)      ? MOST_LOADED_ROUNDS
                                       : MOST_ROUNDS;
}

static size_t owed(size_t wanted, size_t done)
{
    return wanted > done ? wanted - done : 0;
}

static size_t profiles_owed(const struct experiment *experiment)
{
    return owed(has_load(experiment) ? 0 : (size_t)experiment->options.profiles,
                experiment->rounds[ROUND_PROFILED]);
}

static size_t alone_owed(const struct experiment *experiment)
{
    size_t done = experiment->rounds[ROUND_ALONE], wanted = experiment->options.lockstep ? PAIRS_ALONE : 0;
    for (size_t side = 1; side < side_count(experiment); side++)
        if (step_to(experiment, side).needs_starts_alone)
            wanted = done + 1;
    return owed(wanted, done);
}

double experiment_time_left_ms(const struct experiment *experiment)
{
    size_t rounds = owed(most_rounds(experiment), experiment_timed_rounds(experiment)) +
                    profiles_owed(experiment) + alone_owed(experiment);
    return fmin(experiment->round_ms ? (double)rounds * experiment->round_ms : INFINITY,
                fmax(experiment->begin_ms + experiment->options.budget_ms - now_ms(), 0));
}

static enum round_kind timed_kind(const struct experiment *experiment)
{
    if (!experiment->options.lockstep)
        return has_load(experiment) ? ROUND_LOADED : ROUND_TIMED;
    for (size_t side = 1; side < side_count(experiment); side++) {
        struct pairs pairs = step_to(experiment, side);
        if (pairs.count && !pairs.in_lockstep && experiment->rounds[ROUND_LOCKSTEP])
            return ROUND_ALONE;
    }
    return ROUND_LOCKSTEP;
}

/* The profiles come early and among the others, so that an experiment that is cut short has some of each. */
static enum round_kind next_kind(const struct experiment *experiment)
{
    size_t timed = experiment_timed_rounds(experiment);
    bool needs_timing = timed < most_rounds(experiment);
    if (!experiment->rounds[ROUND_DISCARDED])
        return ROUND_DISCARDED;
    if (profiles_owed(experiment) && (experiment->rounds[ROUND_PROFILED] <= timed / 2 || !needs_timing))
        return ROUND_PROFILED;
    if (alone_owed(experiment) && (experiment->rounds[ROUND_ALONE] < timed || !needs_timing))
        return ROUND_ALONE;
    return timed_kind(experiment);
}

static enum ending find_answer(const struct experiment *experiment)
{
    if (alone_owed(experiment))
        return ENDING_NOT_YET;
    if (experiment_timed_rounds(experiment) >= most_rounds(experiment))
        return ENDING_RUNS_DONE;
    enum ending ending = ENDING_NOT_YET;
    for (size_t side = 1; side < side_count(experiment) && !experiment->options.runs; side++) {
        struct pairs pairs = step_to(experiment, side);
        bool has_limits = side + 1 == side_count(experiment) && !has_load(experiment);
        if (!(ending = stopping_judge(&pairs, has_limits ? experiment->options.limits : &(limit_list){0})))
            break;
    }
    return ending;
}

static int run_rounds(struct experiment *experiment, struct error *err)
{
    for (;;) {
        enum ending answer = find_answer(experiment);
        bool is_late = experiment_timed_rounds(experiment) &&
                       now_ms() + experiment->round_ms > experiment->begin_ms + experiment->options.budget_ms;
        if (is_late || (answer && !profiles_owed(experiment))) {
            experiment->ending = answer ? answer : ENDING_BUDGET_SPENT;
            return 0;
        }
        if (experiment->options.show_progress)
            experiment->options.show_progress(experiment);
        enum round_kind kind = answer ? ROUND_PROFILED : next_kind(experiment);
        struct round round = round_after(experiment->rounds[kind], kind, side_count(experiment));
        double begin = now_ms();
        int outcome = round_run(round, experiment->contenders, side_count(experiment), &experiment->rig,
                                &experiment->store, err);
        if (outcome < 0)
            return -1;
        experiment->rounds[round.kind] += (size_t)outcome;
        experiment->round_ms = outcome ? now_ms() - begin : experiment->round_ms;
    }
}

int experiment_run(struct experiment *experiment, const struct experiment_options *options, struct error *err)
{
    const variant_list *variants = options->variants;
    *experiment =
        (struct experiment){*options,
                            {.jvm_patterns = options->jvm_patterns, .timeout_ms = options->timeout_ms},
                            .contenders = memory_zeroed(variants->count, sizeof(struct contender)),
                            .begin_ms = now_ms()};
    for (size_t side = 0; side < variants->count; side++)
        experiment->contenders[side].variant = &variants->items[side];
    struct rig *rig = &experiment->rig;
    if (rig_open(rig, options->recorder, err) < 0)
        return -1;
    char *path = options->into ? memory_copy_string(options->into) : site_new_folder(&rig->site);
    char *manner = text_format("%s at %g ms%s", rig->recorder.library ? "async-profiler" : "jdk",
                               options->recorder.interval_ms, options->lockstep ? ", lockstep" : "");
    int status = store_open(&experiment->store, path, variants, manner, &rig->site, err);
    free(manner);
    free(path);
    if (status == 0)
        status = run_rounds(experiment, err);
    site_release_signals(&rig->site);
    return status;
}

void experiment_close(struct experiment *experiment)
{
    for (size_t side = 0; side < side_count(experiment); side++)
        facts_free(&experiment->contenders[side].facts);
    free(experiment->contenders);
    store_close(&experiment->store);
    rig_close(&experiment->rig);
}
