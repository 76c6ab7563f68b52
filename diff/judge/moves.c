#include "diff/judge/moves.h"

#include <ctype.h>
#include <math.h>

#include "jvm/spelling.h"

/*
 * Renamed work may also have grown or be sampled unevenly, so its former self need not have lost all that the
 * anchor gained. But it must have lost most of its own weight, or it is still there.
 */
static const double renamed_gain_share = 0.6, renamed_loss_share = 0.5;

/* A callee moved if it nearly stopped running elsewhere; one that only gained a caller did not. */
static const double vacated_share = 0.75;

/*
 * Moved work explains a gain if it is this much of it. Under half will do, as growth still shows in callees.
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
 * Frames are akin if this is the same: a Java method's class, in any package, or another name that may hold a
 * line number; either without its digits. False if the frame has no kin.
 */
static bool spell_kin(struct text *kin, const struct trial *trial, uint32_t feature)
{
    uint32_t id = trial->features.items[feature].id;
    const char *name = catalog_text(trial->tree->catalog, id);
    bool java = trial->tree->catalog->names.items[id].java;
    struct name_parts parts = java ? name_split(name, true) : (struct name_parts){.method = strlen(name)};
    text_truncate(kin, 0);
    for (const char *at = name + parts.type; at < name + parts.method; at++)
        text_add(kin, at, !isdigit((unsigned char)*at));
    return java || strchr(name, ':');
}

/* A frame is renamed if one of its kin lost most of its weight, and about as much as this one gained. */
static void dismiss_renamed(const struct move *move)
{
    const struct trial *trial = move->trial;
    const double *table = move->scores->table;
    struct text kin = {0};
    struct intern losers;
    intern_init(&losers);
    for (uint32_t other = FIRST_FRAME_FEATURE; other < trial->features.count; other++) {
        double loss = move->scores->of[other].value ? -gain_of(move, table, other) : 0;
        if (loss >= renamed_gain_share * move->gain &&
            loss >= renamed_loss_share * mean_of(move, table, other, move->smaller_side) &&
            shares_role(move, other) && spell_kin(&kin, trial, other))
            intern_add(&losers, kin.data, kin.length);
    }
    for (uint32_t frame = FIRST_FRAME_FEATURE; frame < trial->features.count; frame++)
        if (weighs_as_anchor(move, table, frame) && spell_kin(&kin, trial, frame) &&
            intern_find(&losers, kin.data, kin.length) != INTERN_NONE)
            scores_dismiss(move->scores, frame);
    intern_free(&losers);
    free(kin.data);
}

/* Flag the frames outside the JDK that now run under the anchor, and mostly stopped running elsewhere. */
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
        if (gain > 0 && loss >= vacated_share * had_outside && loss >= moved_share * gain &&
            trial->tree->catalog->names.items[feature.id].origin > ORIGIN_JDK)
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

/* If the callees also grew, they stand out by themselves. */
static void dismiss_wrappers(const struct move *move)
{
    struct trial *trial = move->trial;
    bool *names = memory_zeroed(trial->tree->catalog->names.count, sizeof *names);
    trial_claim(trial, move->anchor, OWNER_NONE, OWNER_SUSPECT);
    double *inside = trial_count(trial, OWNER_SUSPECT, NULL);
    double *through = find_relocated(move, inside, names) ? count_callers(trial, names) : NULL;
    for (uint32_t frame = FIRST_FRAME_FEATURE; through && frame < trial->features.count; frame++)
        if (weighs_as_anchor(move, move->scores->table, frame) && weighs_as_anchor(move, inside, frame) &&
            gain_of(move, through, frame) >= moved_share * move->gain)
            scores_dismiss(move->scores, frame);
    trial_claim_all(trial, OWNER_SUSPECT, OWNER_NONE);
    free(through);
    free(inside);
    free(names);
}

bool dismiss_moved_work(struct trial *trial, struct scores *scores, uint32_t anchor)
{
    struct move move = {trial, scores, anchor, scores->of[anchor].sign > 0 ? BEFORE : AFTER};
    move.gain = gain_of(&move, scores->table, anchor);
    dismiss_renamed(&move);
    if (!scores->dismissed[anchor])
        dismiss_wrappers(&move);
    return scores->dismissed[anchor];
}
