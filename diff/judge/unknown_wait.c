#include "diff/judge/unknown_wait.h"

#include <math.h>

struct wait {
    uint32_t caller; /* a name */
    size_t runs;
    const struct trial_run *last_run;
    double weights[MAX_SIDES];
};

static bool is_candidate(const struct trial_run *run, size_t i)
{
    return run->owners[i] == OWNER_NONE && run->leaves[i].class.role == ROLE_STARTUP &&
           run->leaves[i].class.untimed_wait && run->leaves[i].caller != INTERN_NONE;
}

static void leave_out(struct trial *trial, uint32_t caller)
{
    TRIAL_EACH_RUN (run, trial)
        for (size_t i = 0; i < run->leaf_count; i++)
            if (is_candidate(run, i) && run->leaves[i].caller == caller)
                run->owners[i] = OWNER_UNKNOWN_WAIT;
}

uint32_t leave_out_unknown_waits(struct trial *trial)
{
    if (trial->measure != MEASURE_WALL || trial->tree->show_idle)
        return INTERN_NONE;
    struct intern callers;
    intern_init(&callers);
    ARRAY(struct wait) waits = {0};
    double startup[MAX_SIDES] = {0};
    TRIAL_EACH_RUN (run, trial) {
        for (size_t i = 0; i < run->leaf_count; i++) {
            const struct leaf *leaf = &run->leaves[i];
            if (run->owners[i] == OWNER_NONE && leaf->class.role == ROLE_STARTUP)
                startup[run->side] += leaf->weight * run->share;
            if (!is_candidate(run, i))
                continue;
            uint32_t caller = leaf->caller;
            uint32_t index = intern_add(&callers, (const char *)&caller, sizeof caller);
            if (index >= waits.count)
                ARRAY_PUSH(waits, (struct wait){.caller = caller});
            struct wait *wait = &waits.items[index];
            wait->runs += wait->last_run != run;
            wait->last_run = run;
            wait->weights[run->side] += leaf->weight * run->share;
        }
    }
    uint32_t longest = INTERN_NONE;
    double longest_share = 0;
    ARRAY_EACH (wait, waits) {
        if (wait->runs < trial->design.runs)
            continue;
        double share = fmax(wait->weights[BEFORE] / startup[BEFORE], wait->weights[AFTER] / startup[AFTER]);
        if (share < 0.05)
            continue;
        leave_out(trial, wait->caller);
        if (share > longest_share) {
            longest = wait->caller;
            longest_share = share;
        }
    }
    intern_free(&callers);
    free(waits.items);
    return longest;
}
