#include "diff/judge/frame_weights.h"

struct open_node {
    uint32_t node, name;
    double weight;
};

/* Leaves are in depth-first order, so the path of one is mostly the path of the next. */
struct frame_counter {
    const struct trial *trial;
    double *by_slot;       /* scratch, by name and role; all 0 between runs */
    uint32_t *open_frames; /* how often each name is on the current path */
    ARRAY(uint32_t) touched;
    enum role role;
    ARRAY(struct open_node) path;
    ARRAY(uint32_t) climbed;
};

static void close_node(struct frame_counter *counter)
{
    struct open_node closed = counter->path.items[--counter->path.count];
    if (counter->path.count)
        ARRAY_LAST(counter->path).weight += closed.weight;
    if (--counter->open_frames[closed.name])
        return;
    size_t slot = (size_t)closed.name * FRAME_ROLES + counter->role;
    if (!counter->by_slot[slot])
        ARRAY_PUSH(counter->touched, (uint32_t)slot);
    counter->by_slot[slot] += closed.weight;
}

static void close_path(struct frame_counter *counter)
{
    while (counter->path.count)
        close_node(counter);
}

static void count_leaf(struct frame_counter *counter, const struct leaf *leaf, uint32_t last)
{
    const struct node *nodes = counter->trial->tree->nodes.items;
    if (leaf->class.role != counter->role)
        close_path(counter);
    counter->role = leaf->class.role;
    /* Ids rise along a path, so the larger of two ids is not their common ancestor. */
    for (uint32_t node = last;; node = nodes[node].parent) {
        bool is_frame = nodes[node].kind == NODE_FRAME;
        while (counter->path.count && (!is_frame || ARRAY_LAST(counter->path).node > node))
            close_node(counter);
        if (!is_frame || (counter->path.count && ARRAY_LAST(counter->path).node == node))
            break;
        ARRAY_PUSH(counter->climbed, node);
    }
    while (counter->climbed.count) {
        uint32_t node = counter->climbed.items[--counter->climbed.count];
        counter->open_frames[nodes[node].name]++;
        ARRAY_PUSH(counter->path, (struct open_node){node, nodes[node].name, 0});
    }
    if (counter->path.count)
        ARRAY_LAST(counter->path).weight += leaf->weight;
}

frame_weights count_frames(const struct trial *trial, uint8_t owner, const uint32_t *ends)
{
    frame_weights weights = {0};
    size_t names = trial->tree->catalog->names.count;
    struct frame_counter counter = {trial, memory_zeroed(names * FRAME_ROLES, sizeof(double)),
                                    memory_zeroed(names, sizeof(uint32_t))};
    TRIAL_EACH_RUN (run, trial) {
        for (size_t i = 0; i < run->leaf_count; i++) {
            const struct leaf *leaf = &run->leaves[i];
            if (run->owners[i] == owner && counts_toward_frames(leaf))
                count_leaf(&counter, leaf, ends ? ends[leaf->node] : leaf->node);
        }
        close_path(&counter);
        ARRAY_EACH (slot, counter.touched) {
            ARRAY_PUSH(weights,
                       (struct frame_weight){counter.by_slot[*slot], *slot, (uint32_t)(run - trial->runs)});
            counter.by_slot[*slot] = 0;
        }
        counter.touched.count = 0;
    }
    free(counter.by_slot);
    free(counter.open_frames);
    free(counter.touched.items);
    free(counter.path.items);
    free(counter.climbed.items);
    return weights;
}
