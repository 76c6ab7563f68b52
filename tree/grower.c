#include "tree/grower.h"

void grower_init(struct grower *grower, struct tree *tree)
{
    *grower = (struct grower){tree};
    hash_index_init(&grower->later_children);
}

void grower_free(struct grower *grower)
{
    hash_index_free(&grower->later_children);
    free(grower->path.items);
}

uint32_t grower_find_child(const struct grower *grower, uint32_t parent, uint32_t name)
{
    const struct node *nodes = grower->tree->nodes.items;
    uint32_t first = nodes[parent].first_child;
    if (!first || nodes[first].name == name)
        return first;
    struct hash_probe probe = hash_index_probe(&grower->later_children, hash_pair(parent, name));
    for (uint32_t node; hash_index_next(&grower->later_children, &probe, &node);)
        if (nodes[node].parent == parent && nodes[node].name == name)
            return node;
    return 0;
}

static uint32_t add_child(struct grower *grower, struct node child)
{
    struct tree *tree = grower->tree;
    uint32_t node = (uint32_t)tree->nodes.count, first = tree->nodes.items[child.parent].first_child;
    if (first) {
        child.next_sibling = tree->nodes.items[first].next_sibling;
        tree->nodes.items[first].next_sibling = node;
        hash_index_add(&grower->later_children, hash_pair(child.parent, child.name), node);
    } else {
        tree->nodes.items[child.parent].first_child = node;
    }
    ARRAY_PUSH(tree->nodes, child);
    return node;
}

static void enter(struct grower *grower, struct hop hop, enum role role)
{
    uint32_t parent = ARRAY_LAST(grower->path).node, node = grower_find_child(grower, parent, hop.name);
    if (!node)
        node = add_child(grower,
                         (struct node){.parent = parent, .name = hop.name, .kind = hop.kind, .role = role});
    /* The lowest but 0 wins, so that the order of stacks does not decide. */
    uint8_t *activity = &grower->tree->nodes.items[node].activity;
    *activity = (uint8_t)(hop.activity - 1) < (uint8_t)(*activity - 1) ? hop.activity : *activity;
    ARRAY_PUSH(grower->path, (struct open_step){node, hop.type, 0});
}

static void add_to_cell(struct grower *grower, struct open_step step)
{
    struct tree *tree = grower->tree;
    uint32_t *first = &tree->nodes.items[step.node].first_cell;
    struct cell added = {step.weight, *first, grower->side, grower->measure, step.type, grower->state};
    /* A column's cells are the newest, so they come first. */
    for (uint32_t at = *first; at; at = tree->cells.items[at].next) {
        struct cell *cell = &tree->cells.items[at];
        if (cell->side != added.side || cell->measure != added.measure)
            break;
        if (cell->type == added.type && cell->state == added.state) {
            cell->weight += step.weight;
            return;
        }
    }
    *first = (uint32_t)tree->cells.count;
    ARRAY_PUSH(tree->cells, added);
}

static void leave_until(struct grower *grower, size_t depth)
{
    while (grower->path.count > depth) {
        struct open_step step = grower->path.items[--grower->path.count];
        add_to_cell(grower, step);
        if (grower->path.count)
            ARRAY_LAST(grower->path).weight += step.weight;
    }
}

uint32_t grower_follow(struct grower *grower, const struct route *route, const struct hop *hops,
                       double weight)
{
    if (!route->kept && !route->hops)
        return 0;
    leave_until(grower, route->kept);
    grower->state = route->leaf.class.state;
    if (!route->kept)
        ARRAY_PUSH(grower->path, (struct open_step){0, FRAME_NATIVE, 0});
    for (uint32_t i = 0; i < route->hops; i++)
        enter(grower, hops[route->first_hop + i], route->leaf.class.role);
    ARRAY_LAST(grower->path).weight += weight;
    return ARRAY_LAST(grower->path).node;
}

/* A wide node's children come one after another, so a coming route most likely turns off the open path. */
void grower_prefetch(const struct grower *grower, const struct route *route, const struct hop *hops)
{
    if (route->hops && route->kept && route->kept <= grower->path.count)
        hash_index_prefetch(&grower->later_children,
                            hash_pair(grower->path.items[route->kept - 1].node, hops[route->first_hop].name));
}

void grower_close_path(struct grower *grower)
{
    leave_until(grower, 0);
}
