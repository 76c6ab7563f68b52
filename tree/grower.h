/*
 * Adds routes to a tree. Stacks arrive in depth-first order, so the previous one's path is kept open. A step
 * of the path gathers the weight of everything above it, and writes its cell once, when the path leaves it.
 */
#pragma once

#include "tree/route.h"

struct open_step {
    uint32_t node;
    uint8_t type;
    double weight;
};

struct grower {
    struct tree *tree;
    struct hash_index later_children; /* most nodes have one child, which needs no index */
    ARRAY(struct open_step) path;
    uint8_t side, measure; /* the caller sets them while the path is closed */
    uint8_t state;
};

void grower_init(struct grower *grower, struct tree *tree);
void grower_free(struct grower *grower);

/* Returns the node at which the route ends. `hops` are those of all the routes that came with it. */
uint32_t grower_follow(struct grower *grower, const struct route *route, const struct hop *hops,
                       double weight);
void grower_prefetch(const struct grower *grower, const struct route *route, const struct hop *hops);
void grower_close_path(struct grower *grower);

/* 0 if there is none. */
uint32_t grower_find_child(const struct grower *grower, uint32_t parent, uint32_t name);
