#include "diff/judge/claims.h"

struct claims claims_new(const struct tree *tree, measure_id measure)
{
    struct claims claims = {measure};
    for (int side = BEFORE; side <= AFTER; side++) {
        const struct column *column = &tree->columns[side][measure];
        claims.owners[side] = memory_zeroed(column->leaves.count, sizeof(uint8_t));
        claims.shares[side] = memory_zeroed(column->runs.count, sizeof(double));
        for (size_t i = 0; i < column->leaves.count; i++)
            claims.owners[side][i] =
                tree_shows(tree, column->leaves.items[i].class.state) ? OWNER_NONE : OWNER_IDLE;
        for (size_t r = 0; r < column->runs.count; r++)
            claims.shares[side][r] = 1 / (double)column->runs.count;
    }
    return claims;
}

void claims_free(struct claims *claims)
{
    for (int side = BEFORE; side <= AFTER; side++) {
        free(claims->owners[side]);
        free(claims->shares[side]);
    }
}

float *claims_node_changes(const struct claims *claims, const struct tree *tree,
                           const bool chosen[OWNER_COUNT])
{
    float *changes = memory_zeroed(tree->nodes.count, sizeof *changes);
    for (int side = BEFORE; side <= AFTER; side++) {
        const struct column *column = &tree->columns[side][claims->measure];
        ARRAY_EACH (run, column->runs) {
            double factor = (side == AFTER ? 1 : -1) * claims->shares[side][run - column->runs.items];
            for (size_t i = run->first_leaf; i < run->end_leaf; i++)
                if (chosen[claims->owners[side][i]])
                    changes[column->leaves.items[i].node] += (float)(column->leaves.items[i].weight * factor);
        }
    }
    for (size_t node = tree->nodes.count - 1; node > 0; node--)
        changes[tree->nodes.items[node].parent] += changes[node];
    return changes;
}
