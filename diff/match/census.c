#include "diff/match/census.h"

#include <math.h>

#include "diff/summary/summary.h"

/* So many samples are missed by chance once in 400 times; and a third of the smallest finding. */
static const double least_samples = 6, least_share = 0.005;

static void add_measure(struct census *census, measure_id measure)
{
    const struct column *before = &census->tree->columns[BEFORE][measure],
                        *after = &census->tree->columns[AFTER][measure];
    double quantum = fmax(before->runs.items->quantum, after->runs.items->quantum);
    census->least =
        fmax(census->least, least_samples / fmin((double)before->runs.count, (double)after->runs.count));
    for (int side = BEFORE; side <= AFTER; side++) {
        const struct column *column = side == BEFORE ? before : after;
        double scale = 1 / (quantum * (double)column->runs.count);
        ARRAY_EACH (leaf, column->leaves)
            census->nodes[leaf->node][side] +=
                leaf->class.state == STATE_IDLE ? 0 : (float)(leaf->weight * scale);
    }
}

static void add_names(struct census *census)
{
    const struct node *nodes = census->tree->nodes.items;
    uint32_t *open = memory_zeroed(census->tree->catalog->names.count, sizeof *open);
    for (uint32_t node = nodes->first_child; node;) {
        if (!open[nodes[node].name]++)
            for (int side = BEFORE; side <= AFTER; side++)
                census->names[nodes[node].name][side] += census->nodes[node][side];
        uint32_t next = nodes[node].first_child;
        for (; !next && node; node = nodes[node].parent) {
            open[nodes[node].name]--;
            next = nodes[node].next_sibling;
        }
        node = next;
    }
    free(open);
}

struct census census_take(const struct tree *tree)
{
    struct census census = {tree, memory_zeroed(tree->nodes.count, sizeof *census.nodes),
                            memory_zeroed(tree->catalog->names.count, sizeof *census.names)};
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++)
        if (every_side_has(tree, measure) && measure != MEASURE_PATH) /* which is a part of wall time */
            add_measure(&census, measure);
    for (size_t node = tree->nodes.count - 1; node > 0; node--)
        for (int side = BEFORE; side <= AFTER; side++)
            census.nodes[tree->nodes.items[node].parent][side] += census.nodes[node][side];
    census.least = fmax(census.least, least_share * census_both(census.nodes[0]) / 2);
    add_names(&census);
    return census;
}

void census_free(struct census *census)
{
    free(census->nodes);
    free(census->names);
}
