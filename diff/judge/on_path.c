#include "diff/judge/on_path.h"

#include <math.h>

#include "tree/path/path_run.h"

/* With this much of its change in wall time too, what really changed above a frame is most of the frame's. */
static const double real_share = 0.75;

/* A change in CPU time is on the path if this much of it shows there. */
static const double path_share = 0.5;

/* Of the Java threads in one measure, idle or not. */
struct changes {
    double *frames;
    double activities[ACTIVITY_COUNT][FRAME_ROLES];
};

static struct changes find_changes(const struct tree *tree, measure_id measure)
{
    struct claims claims = claims_new(tree, measure);
    struct trial trial;
    trial_init(&trial, tree, &claims);
    trial_claim_all(&trial, OWNER_IDLE, OWNER_NONE);
    struct changes changes = {trial_frame_changes(&trial)};
    TRIAL_EACH_RUN (run, &trial)
        for (size_t i = 0; i < run->leaf_count; i++)
            if (run->leaves[i].class.role < FRAME_ROLES)
                changes.activities[run->leaves[i].class.activity][run->leaves[i].class.role] +=
                    run->leaves[i].weight * (run->side == AFTER ? run->share : -run->share);
    trial_free(&trial);
    claims_free(&claims);
    return changes;
}

/* Work that moves to the startup thread is a real change too. */
static bool is_real(const double by_role[FRAME_ROLES], double change)
{
    return by_role[ROLE_STARTUP] / change >= real_share ||
           (by_role[ROLE_STARTUP] + by_role[ROLE_APP]) / change >= real_share;
}

void dismiss_swapped_work(struct scores *scores)
{
    const struct trial *trial = scores->trial;
    struct changes wall = find_changes(trial->tree, MEASURE_WALL);
    for (uint32_t f = 0; f < trial->features.count; f++) {
        struct feature feature = trial->features.items[f];
        double change = trial_change(trial, scores_row(scores, f));
        bool is_work = feature.kind == FEATURE_ACTIVITY && feature.id <= ACTIVITY_JDK;
        if (fabs(change) >= trial->least_effect && (is_work || feature.kind == FEATURE_FRAME) &&
            !is_real(is_work ? wall.activities[feature.id] : wall.frames + (size_t)feature.id * FRAME_ROLES,
                     change))
            scores_dismiss(scores, f);
    }
    free(wall.frames);
}

bool is_lost_trail(const struct trial *trial, const struct finding *finding)
{
    double in_gaps = 0;
    TRIAL_EACH_RUN (run, trial)
        for (size_t i = 0; i < run->leaf_count; i++)
            if (run->owners[i] == finding->owner &&
                text_index_of(tree_name(trial->tree, run->leaves[i].node), gap_names + GAP_UNSAMPLED,
                              GAP_COUNT - GAP_UNSAMPLED) >= 0)
                in_gaps += run->leaves[i].weight * (run->side == AFTER ? run->share : -run->share);
    return in_gaps / finding->explained > path_share &&
           (trial->totals[AFTER] - trial->totals[BEFORE]) / finding->explained < real_share;
}

/* The collector's threads are never on the path, but its pauses are. */
static bool is_behind_pauses(const finding_list *findings, const struct finding *finding)
{
    ARRAY_EACH (other, *findings)
        if (finding->role == ROLE_GC && other->measure == MEASURE_PATH && other->kind == FINDING_ACTIVITY &&
            other->id == ACTIVITY_GC && other->explained * finding->explained > 0)
            return true;
    return false;
}

static bool is_on_path(const struct tree *tree, const struct changes *path, const struct finding *finding)
{
    if (finding->measure == MEASURE_PATH || finding->role == ROLE_STARTUP)
        return true;
    if (finding->kind == FINDING_FRAME)
        return path->frames[(size_t)finding->id * FRAME_ROLES] / finding->explained >= path_share;
    if (finding->role != ROLE_COUNT)
        return false;
    double before = tree_total(tree, 0, BEFORE, MEASURE_PATH),
           after = tree_total(tree, 0, AFTER, MEASURE_PATH);
    return (after - before) / before / (finding->explained / tree_total(tree, 0, BEFORE, finding->measure)) >=
           path_share;
}

void place_findings(const struct tree *tree, finding_list *findings)
{
    if (!findings->count)
        return;
    struct changes path = find_changes(tree, MEASURE_PATH);
    ARRAY_EACH (finding, *findings)
        if (finding->measure == MEASURE_CPU || finding->measure == MEASURE_PATH)
            finding->place =
                is_on_path(tree, &path, finding) || is_behind_pauses(findings, finding) ? PATH_ON : PATH_OFF;
    free(path.frames);
}
