#include "diff/marks.h"

#include <math.h>

/*
 * A box is coloured as a whole, so the change must be a good part of it; and a box stands for a group only if
 * it holds as good a part of the group's change.
 */
static const double telling_share = 0.25;

/* A picture has thousands of boxes, so a change must exceed this many deviations of a box's count. */
static const double noise_deviations = 3;

/* A callee with nearly all of its caller's change is the same change, and needs no proof of its own. */
static const double continuing_share = 0.8;

struct marker {
    const struct result *result;
    const struct tree *tree;
    measure_id measure;
    int sign;
    float *explained; /* by the findings of this sign */
};

static void choose_owners(const struct marker *marker, const finding_list *findings, bool *chosen, bool *any)
{
    ARRAY_EACH (finding, *findings)
        if (finding->measure == marker->measure && finding->explained * marker->sign > 0)
            chosen[finding->owner] = *any = true;
}

static double sampling_deviation(const struct marker *marker, const double *weights)
{
    double variance = 0;
    for (int side = BEFORE; side <= AFTER; side++) {
        const struct measure_summary *summary = &marker->result->sides[side].measures[marker->measure];
        variance += weights[side] * summary->quantum * result_scale(marker->result, side, marker->measure) /
                    (double)summary->runs;
    }
    return sqrt(variance);
}

/* Beyond noise is a node whose own change is largely a finding's, and is more than its counts' noise. */
static int mark_node(const struct marker *marker, uint32_t node, int parent_mark)
{
    double explained = marker->sign * (double)marker->explained[node], weights[MAX_SIDES];
    if (explained <= 0)
        return MARK_NOISE;
    for (int side = BEFORE; side <= AFTER; side++)
        weights[side] = tree_total(marker->tree, node, side, marker->measure) *
                        result_scale(marker->result, side, marker->measure);
    double in_parent = marker->sign * (double)marker->explained[marker->tree->nodes.items[node].parent];
    bool continues = parent_mark == MARK_BEYOND_NOISE && explained >= continuing_share * in_parent;
    if (marker->sign * (weights[AFTER] - weights[BEFORE]) > 0 &&
        explained >= telling_share * fmax(weights[BEFORE], weights[AFTER]) &&
        (continues || explained >= noise_deviations * sampling_deviation(marker, weights)))
        return MARK_BEYOND_NOISE;
    return explained >= marker->result->comparisons[marker->measure].least_effect ? MARK_HOLDS_CHANGE
                                                                                  : MARK_NOISE;
}

static bool shows_finding(const struct node *node, const struct finding *finding)
{
    switch (finding->kind) {
    case FINDING_FRAME:
        return node->kind == NODE_FRAME && node->name == finding->id;
    case FINDING_ACTIVITY:
        return node->kind == NODE_FRAME && node->activity == finding->id;
    default:
        return node->kind == NODE_ROLE && node->role == finding->role;
    }
}

/* A finding that is spread thinly has no one box. */
static uint32_t find_anchor(const struct marker *marker, const struct finding *finding)
{
    uint32_t best = 0;
    double most = finding->kind == FINDING_FRAME ? 0 : telling_share * fabs(finding->explained);
    for (uint32_t node = 1; node < marker->tree->nodes.count; node++) {
        double explained = marker->sign * (double)marker->explained[node];
        if (explained > most && shows_finding(&marker->tree->nodes.items[node], finding)) {
            best = node;
            most = explained;
        }
    }
    return best;
}

static void mark_direction(struct marker *marker, struct marks *marks)
{
    const struct result *result = marker->result;
    bool chosen[OWNER_COUNT] = {0}, any = false;
    choose_owners(marker, &result->findings, chosen, &any);
    choose_owners(marker, &result->repeats, chosen, &any);
    if (!any)
        return;
    marker->explained =
        claims_node_changes(&result->comparisons[marker->measure].claims, marker->tree, chosen);
    for (uint32_t node = 0; node < marker->tree->nodes.count; node++) {
        int mark =
            mark_node(marker, node, marker->sign * marks->of_node[marker->tree->nodes.items[node].parent]);
        if (mark > abs(marks->of_node[node]))
            marks->of_node[node] = (int8_t)(marker->sign * mark);
    }
    for (size_t i = 0; i < result->findings.count; i++) {
        const struct finding *finding = &result->findings.items[i];
        if (finding->measure != marker->measure || !chosen[finding->owner])
            continue;
        marks->anchors[i] = find_anchor(marker, finding);
        if (marks->anchors[i] && !finding->partial)
            marks->of_node[marks->anchors[i]] = (int8_t)(marker->sign * MARK_BEYOND_NOISE);
    }
    free(marker->explained);
}

struct marks marks_make(const struct result *result, const struct tree *tree, measure_id measure)
{
    struct marks marks = {memory_zeroed(tree->nodes.count, 1),
                          memory_zeroed(result->findings.count, sizeof(uint32_t))};
    for (int sign = 1; sign >= -1; sign -= 2)
        mark_direction(&(struct marker){result, tree, measure, sign, NULL}, &marks);
    return marks;
}

void marks_free(struct marks *marks)
{
    free(marks->of_node);
    free(marks->anchors);
}

uint32_t marks_zoom_target(const struct result *result, const struct finding *finding, uint32_t anchor)
{
    bool chosen[OWNER_COUNT] = {0};
    chosen[finding->owner] = true;
    float *changes = claims_node_changes(&result->comparisons[finding->measure].claims, result->tree, chosen);
    uint32_t node = anchor;
    while (node && changes[node] / changes[0] < continuing_share)
        node = result->tree->nodes.items[node].parent;
    free(changes);
    return node;
}
