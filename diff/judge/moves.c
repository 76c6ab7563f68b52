#include "diff/judge/moves.h"

#include <math.h>

/* A callee moved if it nearly stopped running elsewhere; one that only gained a caller did not. */
static const double vacated_share = 0.75;

/*
 * Moved work explains a gain if it is this much of it. Under half will do, as the rest is still tested.
 */
static const double moved_share = 0.4;

/* Equal weights that were summed in another order differ by less than this share. */
static const double rounding_share = 1e-9;

/* Gains are toward the side on which the anchor is larger. */
struct move {
    struct trial *trial;
    struct scores *scores;
    uint32_t anchor;
    int smaller_side;
    double gain;
};

static double mean_of(const struct move *move, const double *table, uint32_t feature, int side)
{
    return trial_mean(move->trial, table + feature * move->trial->design.runs, side);
}

static double gain_of(const struct move *move, const double *table, uint32_t feature)
{
    return move->scores->of[move->anchor].sign *
           trial_change(move->trial, table + feature * move->trial->design.runs);
}

static bool shares_role(const struct move *move, uint32_t feature)
{
    return move->trial->features.items[feature].role == move->trial->features.items[move->anchor].role;
}

/* The frames of a chain weigh the same, and one inquiry settles them all. */
static bool weighs_as_anchor(const struct move *move, const double *table, uint32_t feature)
{
    for (int side = BEFORE; side <= AFTER; side++)
        if (fabs(mean_of(move, table, feature, side) - mean_of(move, table, move->anchor, side)) >
            rounding_share * move->gain)
            return false;
    return shares_role(move, feature) && move->scores->of[feature].significant;
}

/*
 * Unrelated code calls the same methods of the JDK. So one counts only if it is the bulk of the gain, and its
 * own time stayed about the same; and never for a wait, as two sleeps have nothing in common.
 */
static bool jdk_work_moved(const struct move *move, const double *inside, double gain, double loss)
{
    return gain >= moved_share * move->gain && fmin(gain, loss) >= vacated_share * fmax(gain, loss) &&
           gain_of(move, inside, FIRST_ACTIVITY_FEATURE + ACTIVITY_WAITING) < moved_share * move->gain;
}

/* Flag the frames that now run under the anchor, and mostly stopped running elsewhere. */
static bool find_relocated(const struct move *move, const double *inside, bool *names)
{
    const struct trial *trial = move->trial;
    const double *all = move->scores->table;
    bool any = false;
    for (uint32_t other = FIRST_FRAME_FEATURE; other < trial->features.count; other++) {
        struct feature feature = trial->features.items[other];
        double gain = gain_of(move, inside, other), loss = gain - gain_of(move, all, other);
        double had_outside =
            mean_of(move, all, other, move->smaller_side) - mean_of(move, inside, other, move->smaller_side);
        enum origin origin = trial->tree->catalog->names.items[feature.id].origin;
        if (gain > 0 && loss >= vacated_share * had_outside && loss >= moved_share * gain &&
            (origin > ORIGIN_JDK || (origin == ORIGIN_JDK && jdk_work_moved(move, inside, gain, loss))))
            names[feature.id] = any = true;
    }
    return any;
}

/* A new table of what each frame holds through the flagged callees, among the anchor's leaves. */
static double *count_callers(const struct trial *trial, const bool *names)
{
    const struct tree *tree = trial->tree;
    uint32_t *last_callers = memory_zeroed(tree->nodes.count, sizeof *last_callers);
    for (size_t node = 1; node < tree->nodes.count; node++) {
        const struct node *at = &tree->nodes.items[node];
        last_callers[node] = names[at->name] ? at->parent : last_callers[at->parent];
    }
    double *table = trial_count(trial, OWNER_SUSPECT, last_callers);
    free(last_callers);
    return table;
}

struct moves moves_new(const struct trial *trial)
{
    return (struct moves){memory_zeroed(trial->tree->catalog->names.count, sizeof(bool)),
                          memory_zeroed(trial->features.count, sizeof(bool)), INTERN_NONE};
}

void moves_free(struct moves *moves)
{
    free(moves->work);
    free(moves->callers);
}

/* If the callees also grew, they stand out by themselves. */
bool moves_explain(struct moves *moves, struct scores *scores, uint32_t anchor)
{
    struct trial *trial = scores->trial;
    struct move move = {trial, scores, anchor, scores->of[anchor].sign > 0 ? BEFORE : AFTER};
    move.gain = gain_of(&move, scores->table, anchor);
    size_t name_count = trial->tree->catalog->names.count;
    bool *names = memory_zeroed(name_count, sizeof *names);
    trial_claim(trial, anchor, OWNER_NONE, OWNER_SUSPECT);
    double *inside = trial_count(trial, OWNER_SUSPECT, NULL);
    double *through = find_relocated(&move, inside, names) ? count_callers(trial, names) : NULL;
    for (uint32_t frame = FIRST_FRAME_FEATURE; through && frame < trial->features.count; frame++) {
        if (weighs_as_anchor(&move, scores->table, frame) && weighs_as_anchor(&move, inside, frame) &&
            gain_of(&move, through, frame) >= moved_share * move.gain) {
            scores_dismiss(scores, frame);
            moves->callers[frame] = true;
        }
    }
    for (size_t name = 0; moves->callers[anchor] && name < name_count; name++)
        moves->work[name] |= names[name];
    if (moves->callers[anchor] && moves->example == INTERN_NONE)
        moves->example = trial->features.items[anchor].id;
    trial_claim_all(trial, OWNER_SUSPECT, OWNER_NONE);
    free(through);
    free(inside);
    free(names);
    return moves->callers[anchor];
}

void moves_test_rest(const struct moves *moves, struct scores *scores)
{
    for (size_t feature = 0; feature < scores->trial->features.count; feature++)
        scores->dismissed[feature] = !moves->callers[feature];
    trial_claim_under(scores->trial, moves->work, OWNER_NONE, OWNER_MOVED);
    scores_set_aside(scores, OWNER_MOVED);
}
