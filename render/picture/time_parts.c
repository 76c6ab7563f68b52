#include "render/picture/time_parts.h"

#include "diff/summary/scarcity.h"
#include "render/picture/swatches.h"

const struct time_part time_parts[TIME_PART_COUNT] = {
    [TIME_RAN] = {"ran", "ran", SWATCH_NONE, 1U << STATE_RUNNING},
    [TIME_RUNNABLE] = {"runnable, but no CPU", "runnable without a CPU", SWATCH_RUNNABLE,
                       1U << STATE_STARVED},
    [TIME_PAUSED] = {"paused by the JVM", "paused", SWATCH_PAUSED, 1U << STATE_PAUSED},
    [TIME_WAITED] = {"waited", "waited", SWATCH_WAITING, 1U << STATE_WAITING | 1U << STATE_IDLE},
};

measure_id time_ran_bound(const struct result *result, measure_id measure, int side)
{
    return measure == MEASURE_WALL && result_knows_runnable(result, side) &&
                   !result->sides[side].measures[measure].knows_starved
               ? MEASURE_CPU
               : MEASURE_UNSTATED;
}

static double time_running(const struct tree *tree, uint32_t node, int side)
{
    return tree_weights(tree, node, side, MEASURE_WALL).by_state[STATE_RUNNING];
}

/* It recurses only from the root to roles and threads. */
static double time_without_cpu(const struct tree *tree, uint32_t node, int side) // NOLINT(misc-no-recursion)
{
    const struct node *nodes = tree->nodes.items;
    if (nodes[node].first_child && nodes[nodes[node].first_child].kind != NODE_FRAME) {
        double sum = 0;
        for (uint32_t child = nodes[node].first_child; child; child = nodes[child].next_sibling)
            sum += time_without_cpu(tree, child, side);
        return sum;
    }
    uint32_t thread = node;
    while (nodes[thread].kind == NODE_FRAME)
        thread = nodes[thread].parent;
    return time_running(tree, node, side) *
           share_without_cpu(time_running(tree, thread, side), tree_total(tree, thread, side, MEASURE_CPU));
}

struct time_spent time_spent_in(const struct result *result, const struct tree *tree, uint32_t node, int side)
{
    struct weights weights = tree_weights(tree, node, side, result->measure);
    struct time_spent seen = {0};
    for (int part = 0; part < TIME_PART_COUNT; part++)
        for (enum state state = 0; state < STATE_COUNT; state++)
            if (time_parts[part].states >> state & 1 && tree_shows(tree, state))
                seen.parts[part] += weights.by_state[state];
    if (time_ran_bound(result, result->measure, side) != MEASURE_UNSTATED) {
        double without_cpu = time_without_cpu(tree, node, side);
        seen.parts[TIME_RAN] -= without_cpu;
        seen.parts[TIME_RUNNABLE] += without_cpu;
    }
    return seen;
}
