#include "diff/moves.h"

#include <ctype.h>
#include <math.h>

#include "jvm/spelling.h"

/* Seen from the side on which the frame is larger. */
struct move {
    struct trial *trial;
    const struct scores *scores;
    struct feature frame;
    int larger_side;
    double gain;
};

static double mean_of(const struct move *move, const double *table, uint32_t feature, int side)
{
    return trial_mean(move->trial, table + feature * move->trial->design.runs, side);
}

static bool same_but_for_digits(const char *a, size_t a_length, const char *b, size_t b_length)
{
    for (const char *a_end = a + a_length, *b_end = b + b_length;; a++, b++) {
        while (a < a_end && isdigit((unsigned char)*a))
            a++;
        while (b < b_end && isdigit((unsigned char)*b))
            b++;
        if (a == a_end || b == b_end || *a != *b)
            return a == a_end && b == b_end;
    }
}

/* Java methods of one class, in any package; other names that differ only in a line number or a counter. */
static bool are_akin(const struct catalog *catalog, uint32_t first, uint32_t second)
{
    const char *a = catalog_text(catalog, first), *b = catalog_text(catalog, second);
    if (!catalog->names.items[first].java || !catalog->names.items[second].java)
        return strchr(a, ':') && same_but_for_digits(a, strlen(a), b, strlen(b));
    struct name_parts in_a = name_split(a, true), in_b = name_split(b, true);
    return same_but_for_digits(a + in_a.type, in_a.method - in_a.type, b + in_b.type,
                               in_b.method - in_b.type);
}

/* A frame of a like name lost most of its weight, and about as much as this one gained. */
static bool has_namesake(const struct move *move)
{
    const struct trial *trial = move->trial;
    for (uint32_t other = FIRST_FRAME_FEATURE; other < trial->features.count; other++) {
        struct feature feature = trial->features.items[other];
        double had = mean_of(move, move->scores->table, other, !move->larger_side);
        double loss = had - mean_of(move, move->scores->table, other, move->larger_side);
        if (feature.role == move->frame.role && move->scores->of[other].value && loss >= 0.5 * had &&
            loss >= 0.6 * move->gain && are_akin(trial->tree->catalog, move->frame.id, feature.id))
            return true;
    }
    return false;
}

/* Flag the frames outside the JDK that now run under this one, and have mostly stopped running elsewhere. */
static bool find_relocated(const struct move *move, const double *inside, bool *names)
{
    const struct trial *trial = move->trial;
    bool any = false;
    for (uint32_t other = FIRST_FRAME_FEATURE; other < trial->features.count; other++) {
        struct feature feature = trial->features.items[other];
        double within[2], outside[2];
        for (int larger = 0; larger < 2; larger++) {
            int side = larger ? move->larger_side : !move->larger_side;
            within[larger] = mean_of(move, inside, other, side);
            outside[larger] = mean_of(move, move->scores->table, other, side) - within[larger];
        }
        double gain = within[1] - within[0], loss = outside[0] - outside[1];
        if (gain > 0 && loss >= 0.75 * outside[0] && loss >= 0.4 * gain &&
            trial->tree->catalog->names.items[feature.id].origin > ORIGIN_JDK)
            names[feature.id] = any = true;
    }
    return any;
}

static double gain_in_callees(const struct move *move, const bool *names)
{
    enum { OUTSIDE, UNDER_FRAME, UNDER_CALLEE };
    const struct tree *tree = move->trial->tree;
    uint8_t *places = memory_zeroed(tree->nodes.count, 1);
    for (size_t node = 1; node < tree->nodes.count; node++) {
        const struct node *at = &tree->nodes.items[node];
        uint8_t place = places[at->parent];
        places[node] =
            place + (place == OUTSIDE ? at->name == move->frame.id : place == UNDER_FRAME && names[at->name]);
    }
    double gain = 0;
    TRIAL_EACH_RUN (run, move->trial)
        for (size_t i = 0; i < run->leaf_count; i++)
            if (run->owners[i] == OWNER_SUSPECT && places[run->leaves[i].node] == UNDER_CALLEE)
                gain += run->leaves[i].weight * (run->side == move->larger_side ? run->share : -run->share);
    free(places);
    return gain;
}

/* If those callees also grew, they stand out by themselves. */
static bool holds_relocated_callees(const struct move *move, uint32_t feature)
{
    struct trial *trial = move->trial;
    double *inside = memory_zeroed(trial->features.count * trial->design.runs, sizeof *inside);
    bool *names = memory_zeroed(trial->tree->catalog->names.count, sizeof *names);
    trial_claim(trial, feature, OWNER_NONE, OWNER_SUSPECT);
    trial_count(trial, OWNER_SUSPECT, 1, inside);
    bool holds = find_relocated(move, inside, names) && gain_in_callees(move, names) >= 0.4 * move->gain;
    trial_claim_all(trial, OWNER_SUSPECT, OWNER_NONE);
    free(inside);
    free(names);
    return holds;
}

bool is_moved_work(struct trial *trial, const struct scores *scores, uint32_t feature)
{
    struct move move = {trial, scores, trial->features.items[feature],
                        scores->of[feature].sign > 0 ? AFTER : BEFORE};
    move.gain =
        fabs(mean_of(&move, scores->table, feature, AFTER) - mean_of(&move, scores->table, feature, BEFORE));
    return has_namesake(&move) || holds_relocated_callees(&move, feature);
}
