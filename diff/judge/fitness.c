#include "diff/judge/fitness.h"

#include <float.h>
#include <math.h>

#include "diff/judge/pairs.h"
#include "diff/judge/statistics.h"
#include "diff/summary/summary.h"

/* A run is odd this many deviations from its side's median, in logs; and so at least at 1.5 times it. */
static const double odd_deviations = 4, least_deviation = 0.1;

/* A run is suspect this far from its nearest repeat, in logs, and this many times as far as those lie apart.
 */
static const double suspect_gap = 0.13, suspect_ranges = 1.5;

/* Two runs that are 1.5 times apart, of which neither can be called the odd one; and two 4 times apart. */
static const double scattered_deviation = 0.3, two_kinds_deviation = 1;

/* A start that takes this many times the others may be the regression itself, as with a time-out. */
static const double slow_start_factor = 2;

/* Added to a total, so that a few samples, or a pod's whole seconds, make no run odd. */
static const double slack_samples = 10, slack_of_pods_seconds = 2;

/* Until check_side has been, a run's factor is its size. */
typedef ARRAY(struct odd_run) sized_runs;

static void note_flaw(struct fitness *fitness, enum flaw flaw, int side, struct odd_run least,
                      struct odd_run most)
{
    if (flaw < fitness->flaw)
        return;
    fitness->flaw = flaw;
    fitness->side = side;
    fitness->least = least;
    fitness->most = most;
}

static bool is_suspect(const double *logs, size_t count, size_t index)
{
    enum { FEWEST = 3, MOST = 12 }; /* among more, one run weighs too little to matter */
    if (count < FEWEST || count > MOST)
        return false;
    double least = INFINITY, most = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        least = i == index ? least : fmin(least, logs[i]);
        most = i == index ? most : fmax(most, logs[i]);
    }
    return fmax(logs[index] - most, least - logs[index]) > fmax(suspect_gap, suspect_ranges * (most - least));
}

/* Returns the runs' deviation. Afterwards the factor of each odd one is 0. */
static double check_side(struct fitness *fitness, int side, const sized_runs *runs, double slack)
{
    double *logs = memory_zeroed(runs->count, sizeof *logs);
    for (size_t i = 0; i < runs->count; i++)
        logs[i] = log(runs->items[i].factor + slack);
    struct robust_spread spread = robust_spread(logs, runs->count);
    struct odd_run least = {.factor = INFINITY}, most = {0};
    ARRAY_EACH (run, *runs) {
        bool is_odd = fabs(logs[run - runs->items] - spread.median) >
                      odd_deviations * fmax(spread.deviation, least_deviation);
        run->factor /= exp(spread.median) - slack;
        run->side = side;
        if (!is_odd && is_suspect(logs, runs->count, (size_t)(run - runs->items))) {
            is_odd = fitness->leaves_out_suspects;
            fitness->suspect =
                fabs(log(run->factor)) > fabs(log(fitness->suspect.factor)) || !fitness->suspect.recording
                    ? *run
                    : fitness->suspect;
        }
        least = run->factor < least.factor ? *run : least;
        most = run->factor > most.factor ? *run : most;
        if (!is_odd)
            continue;
        ARRAY_PUSH(fitness->odd, *run);
        if (side == AFTER && run->factor > slow_start_factor &&
            (run->measure == MEASURE_PATH || run->measure == MEASURE_UNSTATED))
            note_flaw(fitness, FLAW_SLOW_START, side, *run, *run);
        run->factor = 0;
    }
    if (spread.deviation > scattered_deviation)
        note_flaw(fitness, FLAW_SCATTERED, side, least, most);
    free(logs);
    return spread.deviation;
}

static bool is_left_out(const struct fitness *fitness, const struct recording *recording)
{
    ARRAY_EACH (odd, fitness->odd)
        if (odd->recording == recording)
            return true;
    return false;
}

static double size_of(const struct column *column, const struct column_run *run, measure_id measure)
{
    double busy = 0, startup = 0;
    for (size_t i = run->first_leaf; i < run->end_leaf; i++) {
        const struct leaf *leaf = &column->leaves.items[i];
        busy += leaf->class.state == STATE_IDLE ? 0 : leaf->weight;
        startup += leaf->class.state != STATE_IDLE && leaf->class.role == ROLE_STARTUP ? leaf->weight : 0;
    }
    return measure_is_elapsed(measure) && startup ? startup : busy;
}

static double check_column(struct fitness *fitness, const struct plan *plan, const struct tree *tree,
                           int side, measure_id measure)
{
    const struct column *column = &tree->columns[side][measure];
    sized_runs runs = {0};
    for (size_t i = 0; i < column->runs.count; i++) {
        const struct recording *recording = plan->columns[side][measure].runs.items[i].recording;
        if (!is_left_out(fitness, recording))
            ARRAY_PUSH(
                runs, (struct odd_run){recording, measure, size_of(column, &column->runs.items[i], measure)});
    }
    double deviation =
        runs.count > 1 ? check_side(fitness, side, &runs, slack_samples * column->runs.items->quantum) : 0;
    free(runs.items);
    return deviation;
}

int fitness_check_profiles(struct fitness *fitness, const struct plan *plan, const struct tree *tree,
                           struct error *err)
{
    /* The path comes first, as only it can show a slow start. It also says all that wall time would, which
     * varies with whether the startup thread's last wait outlasted Ready. */
    for (measure_id rank = 0; rank < MOST_MEASURES; rank++) {
        measure_id measure = measure_by_rank(rank);
        if (!every_side_has(tree, measure) || (measure == MEASURE_WALL && every_side_has(tree, MEASURE_PATH)))
            continue;
        double before = check_column(fitness, plan, tree, BEFORE, measure),
               after = check_column(fitness, plan, tree, AFTER, measure);
        if (fmin(before, after) > two_kinds_deviation && fitness->flaw == FLAW_SCATTERED)
            return error_set(err,
                             "%s holds %.0f times as much as %s, and the other side is as uneven, so they "
                             "are not repeats; give jflame the runs of one event and interval",
                             fitness->most.recording->path, fitness->most.factor / fitness->least.factor,
                             fitness->least.recording->path);
    }
    return 0;
}

struct side fitness_keep(const struct fitness *fitness, const struct side *side)
{
    struct side kept = {memory_copy_string(side->label)};
    for (size_t i = 0; i < side->recordings.count; i++) {
        if (is_left_out(fitness, side->recordings.items[i]))
            continue;
        ARRAY_PUSH(kept.recordings, side->recordings.items[i]);
        if (side->batches.count)
            ARRAY_PUSH(kept.batches, side->batches.items[i]);
    }
    return kept;
}

/* Enough starts that `record` timed are left to their pairs. */
static void check_ready(struct fitness *fitness, struct facts *facts, int index, const struct side *side)
{
    struct observations *ready = &facts->of[FACT_READY_SECONDS];
    bool is_paired = facts->starts.count && ready->runs.count >= ENOUGH_PAIRS;
    sized_runs runs = {0};
    for (size_t i = 0; i < side->recordings.count && !is_paired; i++) {
        const struct observations *own = &side->recordings.items[i]->facts.of[FACT_READY_SECONDS];
        ARRAY_EACH (seconds, own->runs)
            if (own->provenance == ready->provenance)
                ARRAY_PUSH(runs, (struct odd_run){side->recordings.items[i], MEASURE_UNSTATED, *seconds});
    }
    if (runs.count > 1 && runs.count == ready->runs.count) {
        check_side(fitness, index, &runs, ready->provenance == FROM_POD ? slack_of_pods_seconds : DBL_MIN);
        ready->runs.count = 0;
        ARRAY_EACH (run, runs)
            if (run->factor)
                ready->runs.items[ready->runs.count++] = ready->runs.items[run - runs.items];
    }
    free(runs.items);
}

void fitness_check_rest(struct fitness *fitness, struct tree *tree, const struct side *sides)
{
    for (int side = BEFORE; side <= AFTER; side++) {
        check_ready(fitness, &tree->facts[side], side, &sides[side]);
        if (tree->cut_short[side])
            note_flaw(fitness, FLAW_CUT_SHORT, side, (struct odd_run){0}, (struct odd_run){0});
        for (size_t i = 0; i < sides[side].recordings.count; i++) {
            struct odd_run run = {sides[side].recordings.items[i]};
            fitness->window_cuts[side] |= run.recording->ends_within_start;
            if (run.recording->ends_within_start)
                note_flaw(fitness, FLAW_WINDOW, side, run, run);
            if (run.recording->never_ready)
                note_flaw(fitness, FLAW_NOT_READY, side, run, run);
        }
    }
}
