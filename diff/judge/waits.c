#include "diff/judge/waits.h"

#include <math.h>

/* A park after Ready lasts until the recording is stopped, so it varies by half for no reason. */
static const double dispersion_of_parks = 0.25;

/* Threads that wait at one place are sampled in the same instants, so together they are one thread's
 * evidence. */
static bool stands_as_one_thread(const struct scores *scores, const struct finding *finding)
{
    const struct trial *trial = scores->trial;
    uint32_t *crowds = memory_zeroed(trial->tree->nodes.count, sizeof *crowds), largest = 1;
    TRIAL_EACH_RUN (run, trial) {
        for (size_t i = 0; i < run->leaf_count; i++)
            if (run->owners[i] == finding->owner && ++crowds[run->leaves[i].node] > largest)
                largest++;
        for (size_t i = 0; i < run->leaf_count; i++)
            crowds[run->leaves[i].node] = 0;
    }
    double *row = trial_weigh(trial, finding->owner);
    for (size_t r = 0; r < trial->design.runs; r++)
        row[r] /= largest;
    bool stands = largest == 1 || scores_test_alone(scores, row, 0).score > scores->frame_threshold;
    free(row);
    free(crowds);
    return stands;
}

static bool startup_waits_likewise(const finding_list *findings, size_t first, const struct finding *finding)
{
    for (const struct finding *other = findings->items + first; other < findings->items + findings->count;
         other++)
        if (other->role == ROLE_STARTUP && other->activity == ACTIVITY_WAITING &&
            other->explained * finding->explained > 0)
            return true;
    return false;
}

void drop_idle_waits(const struct scores *scores, finding_list *findings, size_t first)
{
    for (size_t i = findings->count; i-- > first;) {
        struct finding *finding = &findings->items[i];
        if (finding->role != ROLE_APP || finding->activity != ACTIVITY_WAITING)
            continue;
        if ((!scores->trial->by_startup_thread || startup_waits_likewise(findings, first, finding)) &&
            stands_as_one_thread(scores, finding))
            continue;
        finding_free(finding);
        memmove(finding, finding + 1, (--findings->count - i) * sizeof *finding);
    }
}

struct doubtful_park find_doubtful_park(const struct scores *scores)
{
    const struct trial *trial = scores->trial;
    double *row = memory_zeroed(trial->design.runs, sizeof *row), longest = 0;
    struct doubtful_park park = {0};
    TRIAL_EACH_RUN (run, trial) {
        for (const struct leaf *leaf = run->leaves; leaf && leaf < run->leaves + run->leaf_count; leaf++) {
            if (!leaf->class.doubtful_park || run->owners[leaf - run->leaves] != OWNER_IDLE)
                continue;
            row[run - trial->runs] += leaf->weight * run->scale;
            if (run->side == AFTER && leaf->weight > longest) {
                longest = leaf->weight;
                park.caller = leaf->caller;
            }
        }
    }
    struct count_test test = scores_test_alone(scores, row, dispersion_of_parks);
    if (test.sign > 0 && test.score > scores->group_threshold)
        park.growth = trial_change(trial, row);
    free(row);
    return park;
}
