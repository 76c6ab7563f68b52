/*
 * Adds branches to a tree. Stacks arrive in depth-first order, so the previous one's path is kept open. A
 * step of the path gathers the weight of everything above it, and writes its cell once, when the path leaves
 * it.
 */
#pragma once

#include "tree/branches.h"

struct open_step {
    uint32_t node;
    uint8_t type;
    uint8_t states; /* a bit for each that has passed through it; only their weights are set */
    double weights[STATE_COUNT];
};

struct tree_writer {
    struct tree *tree;
    struct hash_index later_children; /* most nodes have one child, which needs no index */
    ARRAY(struct open_step) path;
    uint8_t side, measure; /* the caller sets them while the path is closed */
};

void tree_writer_init(struct tree_writer *writer, struct tree *tree);
void tree_writer_free(struct tree_writer *writer);

/* Returns the node at which the branch ends. `nodes` are those of all the branches that came with it. */
uint32_t tree_writer_add(struct tree_writer *writer, const struct branch *branch,
                         const struct branch_node *nodes, double weight);
void tree_writer_prefetch(const struct tree_writer *writer, const struct branch *branch,
                          const struct branch_node *nodes);
void tree_writer_close_path(struct tree_writer *writer);

/* 0 if there is none. */
uint32_t tree_writer_find_child(const struct tree_writer *writer, uint32_t parent, uint32_t name);
