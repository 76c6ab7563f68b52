/* Where the stacks of a part of a run go in a tree, worked out without the tree and so on any core. */
#pragma once

#include "tree/tree.h"

struct tree_shape {
    uint32_t role_names[ROLE_COUNT];
    bool by_role, by_thread, reverse;
    const bool *in_focus;          /* by name; NULL without a focus */
    const struct matches *matches; /* NULL for none, and with a focus, which may name what they take out */
};

/* Whether neighbouring stacks lose the start that they have in common. */
static inline bool shape_unshares(const struct tree_shape *shape)
{
    return shape->reverse || shape->in_focus;
}

/* One node down. */
struct branch_node {
    uint32_t name;
    uint8_t kind, type, activity;
};

struct branch {
    struct leaf leaf;            /* without its node */
    uint32_t stack;              /* its place in the run */
    uint32_t kept;               /* nodes of the previous branch's path, the root included */
    uint32_t first_node, length; /* from there; a stack that is out of focus has none, and keeps nothing */
};

struct branches {
    ARRAY(struct branch) stacks;
    ARRAY(struct branch_node) nodes;
};

/* Replaces what `branches` held. Weights stay in the file's own unit. */
void branches_find(struct branches *branches, const struct tree_shape *shape, const struct named_run *named,
                   const struct run_part *part);
void branches_free(struct branches *branches);
