#include "diff/judge/trial.h"

#include <math.h>

#include "diff/judge/frame_weights.h"
#include "diff/summary/summary.h"

/* Smaller changes may be real, but they are not why a startup is slow. */
static const double least_share = 0.015;

/* The share of each Java role's time awake that is in stacks which could not be walked. */
static void find_unwalked(const struct trial_run *run, double shares[FRAME_ROLES])
{
    enum { ENOUGH_WALKED = 20 }; /* samples, to stand for the others */
    double awake[ROLE_COUNT] = {0}, unwalked[ROLE_COUNT] = {0};
    for (size_t i = 0; i < run->leaf_count; i++) {
        const struct leaf *leaf = &run->leaves[i];
        awake[leaf->class.role] += state_is_awake(leaf->class.state) ? leaf->weight : 0;
        unwalked[leaf->class.role] += leaf->class.unwalked ? leaf->weight : 0;
    }
    for (int role = 0; role < FRAME_ROLES; role++)
        shares[role] =
            awake[role] - unwalked[role] >= ENOUGH_WALKED * run->quantum ? unwalked[role] / awake[role] : 0;
}

/* Otherwise every frame shrinks where the profiler failed more often. */
static void share_out_unwalked(struct trial *trial)
{
    double shares[FRAME_ROLES];
    TRIAL_EACH_RUN (run, trial) {
        find_unwalked(run, shares);
        trial->owns_leaves |= fmax(shares[ROLE_STARTUP], shares[ROLE_APP]) >= notable_unwalked_share;
    }
    for (struct trial_run *run = trial->runs; trial->owns_leaves && run < trial->runs + trial->design.runs;
         run++) {
        find_unwalked(run, shares);
        struct leaf *leaves = memory_zeroed(run->leaf_count, sizeof *leaves);
        for (size_t i = 0; i < run->leaf_count; i++) {
            struct sample_class class = (leaves[i] = run->leaves[i]).class;
            if (class.role < FRAME_ROLES && shares[class.role] && state_is_awake(class.state))
                leaves[i].weight *= class.unwalked ? 0 : 1 / (1 - shares[class.role]);
        }
        run->leaves = leaves;
        run->quantum /= 1 - (shares[ROLE_STARTUP] ? shares[ROLE_STARTUP] : shares[ROLE_APP]);
    }
}

void trial_init(struct trial *trial, const struct tree *tree, struct claims *claims)
{
    measure_id measure = claims->measure;
    size_t before = tree->columns[BEFORE][measure].runs.count,
           runs = before + tree->columns[AFTER][measure].runs.count;
    *trial = (struct trial){.tree = tree, .measure = measure, .design = {before, runs}, .claims = claims};
    struct trial_run *run = trial->runs = memory_zeroed(runs, sizeof *run);
    for (int side = BEFORE; side <= AFTER; side++) {
        const struct column *column = &tree->columns[side][measure];
        ARRAY_EACH (range, column->runs) {
            size_t count = range->end_leaf - range->first_leaf;
            *run = (struct trial_run){count ? column->leaves.items + range->first_leaf : NULL,
                                      claims->owners[side] + range->first_leaf,
                                      count,
                                      side,
                                      range->quantum,
                                      range->tick,
                                      1,
                                      claims->shares[side][range - column->runs.items],
                                      range->batch};
            run++;
        }
    }
    share_out_unwalked(trial);
}

void trial_free(struct trial *trial)
{
    TRIAL_EACH_RUN (run, trial)
        if (trial->owns_leaves)
            free((void *)run->leaves);
    free(trial->runs);
    free(trial->features.items);
    free(trial->frame_features);
}

uint32_t trial_frame_feature(const struct trial *trial, uint32_t name, enum role role)
{
    return role < (int)FRAME_ROLES ? trial->frame_features[(size_t)name * FRAME_ROLES + role] : 0;
}

/* Frees `frames`. */
static void add_to_table(const struct trial *trial, uint8_t owner, frame_weights frames, double sign,
                         double *table)
{
    size_t runs = trial->design.runs;
    TRIAL_EACH_RUN (run, trial) {
        double *cells = table + (run - trial->runs), factor = sign * run->scale;
        for (size_t i = 0; i < run->leaf_count; i++) {
            if (run->owners[i] != owner)
                continue;
            const struct leaf *leaf = &run->leaves[i];
            cells[leaf->class.role * runs] += leaf->weight * factor;
            cells[(size_t)(FIRST_ACTIVITY_FEATURE + leaf->class.activity) * runs] += leaf->weight * factor;
            if (leaf->class.tier != TIER_NONE)
                cells[(size_t)(FIRST_TIER_FEATURE + leaf->class.tier) * runs] += leaf->weight * factor;
        }
    }
    ARRAY_EACH (frame, frames)
        if (trial->frame_features[frame->slot])
            table[trial->frame_features[frame->slot] * runs + frame->run] +=
                sign * trial->runs[frame->run].scale * frame->weight;
    free(frames.items);
}

static double *new_table(const struct trial *trial, uint8_t owner, frame_weights frames)
{
    double *table = memory_zeroed(trial->features.count * trial->design.runs, sizeof *table);
    add_to_table(trial, owner, frames, 1, table);
    return table;
}

double *trial_count(const struct trial *trial, uint8_t owner, const uint32_t *ends)
{
    return new_table(trial, owner, count_frames(trial, owner, ends));
}

void trial_add(const struct trial *trial, uint8_t owner, double sign, double *table)
{
    add_to_table(trial, owner, count_frames(trial, owner, NULL), sign, table);
}

double *trial_frame_changes(const struct trial *trial)
{
    double *changes = memory_zeroed(trial->tree->catalog->names.count * FRAME_ROLES, sizeof *changes);
    frame_weights frames = count_frames(trial, OWNER_NONE, NULL);
    ARRAY_EACH (frame, frames)
        changes[frame->slot] +=
            frame->weight * trial->runs[frame->run].share * (trial->runs[frame->run].side == AFTER ? 1 : -1);
    free(frames.items);
    return changes;
}

double *trial_weigh(const struct trial *trial, uint8_t owner)
{
    double *row = memory_zeroed(trial->design.runs, sizeof *row);
    TRIAL_EACH_RUN (run, trial)
        for (size_t i = 0; i < run->leaf_count; i++)
            row[run - trial->runs] += run->owners[i] == owner ? run->leaves[i].weight * run->scale : 0;
    return row;
}

static double total_of_run(const struct trial_run *run)
{
    double total = 0;
    for (size_t i = 0; i < run->leaf_count; i++)
        total += run->owners[i] == OWNER_NONE ? run->leaves[i].weight : 0;
    return total;
}

static void scale_runs_alike(struct trial *trial)
{
    for (size_t r = 0; r < trial->design.runs; r++) {
        struct trial_run *run = &trial->runs[r];
        double total = total_of_run(run);
        run->scale = total && trial->totals[BEFORE] ? trial->totals[BEFORE] / total : 1;
        run->share *= run->scale;
        trial->claims->shares[run->side][run->side == BEFORE ? r : r - trial->design.before] = run->share;
        run->quantum *= run->scale;
        run->tick *= run->scale;
    }
    trial->totals[AFTER] = trial->totals[BEFORE];
}

/* Idle threads, where the user shows them, must not raise the bar for everything else. */
static void set_yardsticks(struct trial *trial)
{
    double busy[MAX_SIDES] = {0}, startup[MAX_SIDES] = {0};
    TRIAL_EACH_RUN (run, trial) {
        for (size_t i = 0; i < run->leaf_count; i++) {
            const struct leaf *leaf = &run->leaves[i];
            if (run->owners[i] != OWNER_NONE || leaf->class.state == STATE_IDLE)
                continue;
            busy[run->side] += leaf->weight * run->share;
            startup[run->side] += leaf->class.role == ROLE_STARTUP ? leaf->weight * run->share : 0;
        }
    }
    trial->by_startup_thread = startup_stands_for(trial->measure, startup[BEFORE], busy[BEFORE]) &&
                               startup_stands_for(trial->measure, startup[AFTER], busy[AFTER]);
    trial->least_effect = least_share * (busy[BEFORE] + busy[AFTER]) / 2;
}

double *trial_choose_features(struct trial *trial, bool normalize)
{
    TRIAL_EACH_RUN (run, trial)
        trial->totals[run->side] += total_of_run(run) * run->share;
    if (normalize)
        scale_runs_alike(trial);
    set_yardsticks(trial);

    static const uint32_t group_sizes[] = {ROLE_COUNT, ACTIVITY_COUNT, TIER_COUNT};
    for (enum feature_kind kind = FEATURE_ROLE; kind < FEATURE_FRAME; kind++)
        for (uint32_t id = 0; id < group_sizes[kind]; id++)
            ARRAY_PUSH(trial->features, (struct feature){kind, id, kind == FEATURE_ROLE ? id : ROLE_APP});

    size_t names = trial->tree->catalog->names.count;
    trial->frame_features = memory_zeroed(names * FRAME_ROLES, sizeof *trial->frame_features);
    double *both_means = memory_zeroed(names * FRAME_ROLES, sizeof *both_means);
    frame_weights frames = count_frames(trial, OWNER_NONE, NULL);
    ARRAY_EACH (frame, frames)
        both_means[frame->slot] += frame->weight * trial->runs[frame->run].share;
    for (size_t slot = 0; slot < names * FRAME_ROLES; slot++) {
        if (both_means[slot] > 0 && both_means[slot] >= trial->least_effect &&
            trial->tree->catalog->names.items[slot / FRAME_ROLES].origin != ORIGIN_NATIVE) {
            trial->frame_features[slot] = (uint32_t)trial->features.count;
            ARRAY_PUSH(trial->features,
                       (struct feature){FEATURE_FRAME, (uint32_t)(slot / FRAME_ROLES), slot % FRAME_ROLES});
        }
    }
    free(both_means);
    return new_table(trial, OWNER_NONE, frames);
}

static bool leaf_holds(const struct leaf *leaf, struct feature feature, const bool *under)
{
    switch (feature.kind) {
    case FEATURE_ROLE:
        return leaf->class.role == feature.id;
    case FEATURE_ACTIVITY:
        return leaf->class.activity == feature.id;
    case FEATURE_TIER:
        return leaf->class.tier == feature.id;
    default:
        return leaf->class.role == feature.role && counts_toward_frames(leaf) && under && under[leaf->node];
    }
}

void trial_claim(struct trial *trial, uint32_t index, uint8_t from, uint8_t to)
{
    struct feature feature = trial->features.items[index];
    bool *under = NULL;
    if (feature.kind == FEATURE_FRAME) {
        bool *names = memory_zeroed(trial->tree->catalog->names.count, sizeof *names);
        names[feature.id] = true;
        under = nodes_under(trial->tree, names);
        free(names);
    }
    TRIAL_EACH_RUN (run, trial)
        for (size_t i = 0; i < run->leaf_count; i++)
            if (run->owners[i] == from && leaf_holds(&run->leaves[i], feature, under))
                run->owners[i] = to;
    free(under);
}

void trial_claim_under(struct trial *trial, const bool *names, uint8_t from, uint8_t to)
{
    bool *under = nodes_under(trial->tree, names);
    TRIAL_EACH_RUN (run, trial)
        for (size_t i = 0; i < run->leaf_count; i++)
            if (run->owners[i] == from && under[run->leaves[i].node])
                run->owners[i] = to;
    free(under);
}

void trial_claim_states(struct trial *trial, unsigned states, uint8_t from, uint8_t to)
{
    TRIAL_EACH_RUN (run, trial)
        for (size_t i = 0; i < run->leaf_count; i++)
            if (run->owners[i] == from && states >> run->leaves[i].class.state & 1)
                run->owners[i] = to;
}

void trial_claim_all(struct trial *trial, uint8_t from, uint8_t to)
{
    TRIAL_EACH_RUN (run, trial)
        for (size_t i = 0; i < run->leaf_count; i++)
            if (run->owners[i] == from)
                run->owners[i] = to;
}

double trial_mean(const struct trial *trial, const double *row, int side)
{
    size_t first = side == BEFORE ? 0 : trial->design.before,
           end = side == BEFORE ? trial->design.before : trial->design.runs;
    double sum = 0;
    for (size_t r = first; r < end; r++)
        sum += row[r];
    return sum / (double)(end - first);
}

double trial_change(const struct trial *trial, const double *row)
{
    return trial_mean(trial, row, AFTER) - trial_mean(trial, row, BEFORE);
}
