#include "tree/tree_writer.h"

void tree_writer_init(struct tree_writer *writer, struct tree *tree)
{
    *writer = (struct tree_writer){tree};
    hash_index_init(&writer->later_children);
}

void tree_writer_free(struct tree_writer *writer)
{
    hash_index_free(&writer->later_children);
    free(writer->path.items);
}

uint32_t tree_writer_find_child(const struct tree_writer *writer, uint32_t parent, uint32_t name)
{
    const struct node *nodes = writer->tree->nodes.items;
    uint32_t first = nodes[parent].first_child;
    if (!first || nodes[first].name == name)
        return first;
    struct hash_probe probe = hash_index_probe(&writer->later_children, hash_pair(parent, name));
    for (uint32_t node; hash_index_next(&writer->later_children, &probe, &node);)
        if (nodes[node].parent == parent && nodes[node].name == name)
            return node;
    return 0;
}

static uint32_t add_child(struct tree_writer *writer, struct node child)
{
    struct tree *tree = writer->tree;
    uint32_t node = (uint32_t)tree->nodes.count, first = tree->nodes.items[child.parent].first_child;
    if (first) {
        child.next_sibling = tree->nodes.items[first].next_sibling;
        tree->nodes.items[first].next_sibling = node;
        hash_index_add(&writer->later_children, hash_pair(child.parent, child.name), node);
    } else {
        tree->nodes.items[child.parent].first_child = node;
    }
    ARRAY_PUSH(tree->nodes, child);
    return node;
}

static void open_step(struct tree_writer *writer, uint32_t node, enum frame_type type)
{
    ARRAY_RESERVE(writer->path, writer->path.count + 1);
    struct open_step *step = &writer->path.items[writer->path.count++];
    step->node = node;
    step->type = type;
    step->states = 0;
}

static inline void add_weight(struct open_step *step, enum state state, double weight)
{
    step->weights[state] = step->states >> state & 1 ? step->weights[state] + weight : weight;
    step->states |= 1 << state;
}

static void enter(struct tree_writer *writer, struct branch_node wanted, enum role role)
{
    uint32_t parent = ARRAY_LAST(writer->path).node,
             node = tree_writer_find_child(writer, parent, wanted.name);
    if (!node)
        node = add_child(
            writer, (struct node){.parent = parent, .name = wanted.name, .kind = wanted.kind, .role = role});
    /* The lowest but 0 wins, so that the order of stacks does not decide. */
    uint8_t *activity = &writer->tree->nodes.items[node].activity;
    *activity = (uint8_t)(wanted.activity - 1) < (uint8_t)(*activity - 1) ? wanted.activity : *activity;
    open_step(writer, node, wanted.type);
}

static void add_to_cell(struct tree_writer *writer, const struct open_step *step, enum state state)
{
    struct tree *tree = writer->tree;
    uint32_t *first = &tree->nodes.items[step->node].first_cell;
    struct cell added = {step->weights[state], *first, writer->side, writer->measure, step->type, state};
    /* A column's cells are the newest, so they come first. */
    for (uint32_t at = *first; at; at = tree->cells.items[at].next) {
        struct cell *cell = &tree->cells.items[at];
        if (cell->side != added.side || cell->measure != added.measure)
            break;
        if (cell->type == added.type && cell->state == added.state) {
            cell->weight += added.weight;
            return;
        }
    }
    *first = (uint32_t)tree->cells.count;
    ARRAY_PUSH(tree->cells, added);
}

static void leave_until(struct tree_writer *writer, size_t depth)
{
    while (writer->path.count > depth) {
        struct open_step *step = &writer->path.items[--writer->path.count];
        for (unsigned states = step->states; states; states &= states - 1) {
            enum state state = __builtin_ctz(states);
            add_to_cell(writer, step, state);
            if (writer->path.count)
                add_weight(step - 1, state, step->weights[state]);
        }
    }
}

uint32_t tree_writer_add(struct tree_writer *writer, const struct branch *branch,
                         const struct branch_node *nodes, double weight)
{
    if (!branch->kept && !branch->length)
        return 0;
    leave_until(writer, branch->kept);
    if (!branch->kept)
        open_step(writer, 0, FRAME_NATIVE);
    for (uint32_t i = 0; i < branch->length; i++)
        enter(writer, nodes[branch->first_node + i], branch->leaf.class.role);
    add_weight(&ARRAY_LAST(writer->path), branch->leaf.class.state, weight);
    return ARRAY_LAST(writer->path).node;
}

/* A wide node's children come one after another, so a coming branch most likely turns off the open path. */
void tree_writer_prefetch(const struct tree_writer *writer, const struct branch *branch,
                          const struct branch_node *nodes)
{
    if (branch->length && branch->kept && branch->kept <= writer->path.count)
        hash_index_prefetch(&writer->later_children, hash_pair(writer->path.items[branch->kept - 1].node,
                                                               nodes[branch->first_node].name));
}

void tree_writer_close_path(struct tree_writer *writer)
{
    leave_until(writer, 0);
}
