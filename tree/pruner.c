#include "tree/pruner.h"

/* A counter is a float, whose sum can fall short. */
static const double margin = 0.9;

struct pruner pruner_make(double least_share, size_t stacks)
{
    enum { COUNTERS_A_STACK = 4, LEAST_BITS = 8, MOST_BITS = 19 };
    unsigned bits = LEAST_BITS;
    while (bits < MOST_BITS && stacks * COUNTERS_A_STACK >> bits)
        bits++;
    return (struct pruner){least_share, memory_zeroed((size_t)1 << bits, sizeof(float[MAX_SIDES])),
                           64 - bits};
}

struct trunk {
    uint64_t hash;
    enum role role;
};

/* Returns the branch's first frame. One that keeps the previous trunk starts there. */
static uint32_t pass_trunk(struct trunk *trunk, const struct branch *branch, const struct branch_node *nodes)
{
    uint32_t at = branch->first_node;
    if (!branch->kept && branch->length)
        *trunk = (struct trunk){1, nodes[at].kind == NODE_ROLE ? branch->leaf.class.role : 0};
    for (; at < branch->first_node + branch->length && nodes[at].kind != NODE_FRAME; at++)
        trunk->hash = hash_pair(trunk->hash, nodes[at].name);
    return at;
}

void pruner_weigh(struct pruner *pruner, const struct tree *tree, const struct branches *branches, int side,
                  double scale)
{
    const struct branch_node *nodes = branches->nodes.items;
    struct trunk trunk = {0};
    ARRAY_EACH (branch, branches->stacks) {
        uint32_t at = pass_trunk(&trunk, branch, nodes), end = branch->first_node + branch->length;
        if ((!branch->kept && !branch->length) || !tree_shows(tree, branch->leaf.class.state))
            continue;
        double weight = branch->leaf.weight * scale;
        pruner->totals[trunk.role][side] += weight;
        for (uint64_t hash = trunk.hash; at < end; at++) {
            hash = hash_pair(hash, nodes[at].name);
            pruner->counters[hash >> pruner->shift][side] += (float)weight;
        }
    }
}

static bool is_light(const struct pruner *pruner, uint64_t hash, enum role role)
{
    for (int side = 0; side < MAX_SIDES; side++)
        if (pruner->counters[hash >> pruner->shift][side] >
            margin * pruner->least_share * pruner->totals[role][side])
            return false;
    return true;
}

void pruner_cut(const struct pruner *pruner, struct branches *branches)
{
    struct branch_node *nodes = branches->nodes.items;
    struct trunk trunk = {0};
    ARRAY_EACH (branch, branches->stacks) {
        uint32_t at = pass_trunk(&trunk, branch, nodes);
        for (uint64_t hash = trunk.hash; at < branch->first_node + branch->length; at++) {
            hash = hash_pair(hash, nodes[at].name);
            if (is_light(pruner, hash, trunk.role)) {
                nodes[at].kind = NODE_STUMP;
                branch->length = at + 1 - branch->first_node;
            }
        }
    }
}
