/* How much of each node and name the two sides have, in samples a run of all the measures that they share. */
#pragma once

#include "tree/tree.h"

struct census {
    const struct tree *tree;
    float (*nodes)[MAX_SIDES], (*names)[MAX_SIDES]; /* inclusive; a name counts recursion once */
    double least; /* that one side cannot lack by chance, and that is worth matching */
};

struct census census_take(const struct tree *tree);
void census_free(struct census *census);

/* The only side that has the name, or -1. */
static inline int census_side(const struct census *census, uint32_t name)
{
    const float *weights = census->names[name];
    return !weights[BEFORE] == !weights[AFTER] ? -1 : weights[BEFORE] ? BEFORE : AFTER;
}

static inline float census_both(const float weights[MAX_SIDES])
{
    return weights[BEFORE] + weights[AFTER];
}
