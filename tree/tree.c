#include "tree/tree.h"

void tree_free(struct tree *tree)
{
    free(tree->nodes.items);
    free(tree->cells.items);
    free(tree->pool_sizes.items);
    for (int side = 0; side < tree->sides; side++) {
        for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
            ARRAY_EACH (run, tree->columns[side][measure].runs)
                named_run_free(&run->named);
            free(tree->columns[side][measure].runs.items);
            free(tree->columns[side][measure].leaves.items);
        }
    }
}

struct weights tree_weights(const struct tree *tree, uint32_t node, int side, measure_id measure)
{
    struct weights weights = {0};
    for (uint32_t at = tree->nodes.items[node].first_cell; at; at = tree->cells.items[at].next) {
        const struct cell *cell = &tree->cells.items[at];
        if (cell->side != side || cell->measure != measure)
            continue;
        double mean = cell->weight / (double)tree->columns[side][measure].runs.count;
        weights.by_state[cell->state] += mean;
        if (tree_shows(tree, cell->state))
            weights.by_type[cell->type] += mean;
    }
    weights.total = tree_total(tree, node, side, measure);
    return weights;
}

double tree_total(const struct tree *tree, uint32_t node, int side, measure_id measure)
{
    double sum = 0;
    for (uint32_t at = tree->nodes.items[node].first_cell; at; at = tree->cells.items[at].next) {
        const struct cell *cell = &tree->cells.items[at];
        if (cell->side == side && cell->measure == measure && tree_shows(tree, cell->state))
            sum += cell->weight;
    }
    return sum ? sum / (double)tree->columns[side][measure].runs.count : 0;
}

uint32_t tree_pool_size(const struct tree *tree, uint32_t node)
{
    return node < tree->pool_sizes.count ? tree->pool_sizes.items[node] : 1;
}

bool *nodes_under(const struct tree *tree, const bool *names)
{
    bool *under = memory_zeroed(tree->nodes.count, sizeof *under);
    for (size_t node = 1; node < tree->nodes.count; node++) {
        const struct node *at = &tree->nodes.items[node];
        under[node] = under[at->parent] || (at->kind != NODE_ROLE && names[at->name]);
    }
    return under;
}
