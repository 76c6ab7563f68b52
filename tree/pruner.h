/*
 * Reversed stacks share little, so nearly all nodes of their tree would be too light for a picture. A first
 * pass adds each path's weight to a counter that its hash picks. Counters can only overstate, so the second
 * pass may end a branch at the first path whose counter is light.
 */
#pragma once

#include "tree/branches.h"

struct pruner {
    double least_share; /* of a role's weight on either side */
    float (*counters)[MAX_SIDES];
    unsigned shift;
    double totals[ROLE_COUNT][MAX_SIDES]; /* all under the first, if the tree has no roles */
};

struct pruner pruner_make(double least_share, size_t stacks);

/* Both take branches that share no frames. */
void pruner_weigh(struct pruner *pruner, const struct tree *tree, const struct branches *branches, int side,
                  double scale);
void pruner_cut(const struct pruner *pruner, struct branches *branches);
