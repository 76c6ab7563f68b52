/* The one step from runs to a tree. */
#pragma once

#include "tree/tree.h"

struct build_options {
    struct stack_options stacks;
    bool show_idle;
    /* These two make another view of the same leaves, for still pictures. */
    bool reverse;              /* leaves first, under their threads */
    const pattern_list *focus; /* stacks start at their first match, and those without one stay at the root */
    /* A reversed tree is whole only where a node has this share of its role's weight in this measure. */
    double least_share;
    measure_id measure;
};

/* Fails if the filters leave nothing. The caller frees the tree, even then. */
int tree_build(struct tree *tree, struct catalog *catalog, const struct plan *plan,
               const struct build_options *options, struct error *err);
