/*
 * The merged tree: root, roles, threads, then one node per (parent, name). Sides and measures are its
 * columns, so a diff needs no matching step. A node's counters are a short list of cells, since most nodes
 * have one frame type in one column. Parents come before their children in `nodes`, and node 0 is the root.
 */
#pragma once

#include "tree/timeline.h"

/* A stump is a frame too light to draw, whose callees tree/pruner.h left out. */
enum node_kind { NODE_ROOT, NODE_ROLE, NODE_THREAD, NODE_FRAME, NODE_STUMP };

struct node {
    uint32_t parent, name;
    uint32_t first_child, next_sibling, first_cell; /* 0 for none */
    uint8_t kind, role, activity;
};

/* Weight that passes through a node, summed over a column's runs. */
struct cell {
    double weight;
    uint32_t next;
    uint8_t side, measure, type, state;
};

/* One stack of one run. */
struct leaf {
    double weight;
    uint32_t node;
    uint32_t method, caller; /* see struct stack */
    struct sample_class class;
};

struct column_run {
    size_t first_leaf, end_leaf;
    double quantum;         /* the weight of one sample */
    double tick;            /* how exactly a wait is known */
    uint32_t batch;         /* see struct side */
    struct named_run named; /* interpreted again, it gives the leaves' stacks, in order */
};

/* The runs of one measure on one side. They keep their leaves, which is all that the statistics need. */
struct column {
    enum unit unit;
    bool has_states, knows_starved; /* all its runs do */
    ARRAY(struct column_run) runs;
    ARRAY(struct leaf) leaves;
    double filtered_out; /* summed over the runs */
};

struct tree {
    const struct catalog *catalog;
    int sides;
    struct form form;
    const struct matches *matches; /* that its stacks went through, or NULL */
    bool show_idle;
    ARRAY(struct node) nodes;
    ARRAY(struct cell) cells;
    ARRAY(uint32_t) pool_sizes; /* by node, up to the last pool: its most threads in any run */
    struct column columns[MAX_SIDES][MOST_MEASURES];
    struct facts facts[MAX_SIDES]; /* borrowed from the plan */
    bool cut_short[MAX_SIDES];     /* these three are the plan's */
    size_t runs_unused[MAX_SIDES];
    const struct recording *sums[MAX_SIDES];
    struct timeline timelines[MAX_SIDES];
};

void tree_free(struct tree *tree);

static inline const char *tree_name(const struct tree *tree, uint32_t node)
{
    return catalog_text(tree->catalog, tree->nodes.items[node].name);
}

/* Its row, in the words that suit the tree's profiler. */
static inline const struct measure *tree_measure(const struct tree *tree, measure_id measure)
{
    return measure == MEASURE_CPU ? tree->form.profiler->cpu : catalog_measure(tree->catalog, measure);
}

/* Whether pictures and tests count weight in this state. */
static inline bool tree_shows(const struct tree *tree, enum state state)
{
    return state != STATE_IDLE || tree->show_idle;
}

/* A node's weight in one column, as means per run. `total` and `by_type` count only what the tree shows. */
struct weights {
    double total, by_type[FRAME_TYPE_COUNT], by_state[STATE_COUNT];
};

struct weights tree_weights(const struct tree *tree, uint32_t node, int side, measure_id measure);
double tree_total(const struct tree *tree, uint32_t node, int side, measure_id measure);

/* How many threads a thread node stands for. */
uint32_t tree_pool_size(const struct tree *tree, uint32_t node);

/* Each node's flag: whether it or a caller is flagged in `names`. The caller frees the array. */
bool *nodes_under(const struct tree *tree, const bool *names);
