/* Who owns each leaf of one measure: a finding that explains it, a reason to leave it out, or nobody. */
#pragma once

#include "tree/tree.h"

enum {
    OWNER_NONE,
    OWNER_IDLE,
    OWNER_STEADY_WAIT, /* left out of the overall test */
    OWNER_MOVED,       /* while what is left of a move is tested */
    OWNER_SUSPECT,     /* while a finding is being named */
    OWNER_FIRST_FINDING,
    OWNER_COUNT = UINT8_MAX + 1,
};

struct claims {
    measure_id measure;
    uint8_t *owners[MAX_SIDES]; /* by leaf of the side's column */
    double *shares[MAX_SIDES];  /* by run: what its weights count for in the side's mean */
};

/* At first all runs count alike, and only what the tree does not show has an owner. */
struct claims claims_new(const struct tree *tree, measure_id measure);
void claims_free(struct claims *claims);

/*
 * Each node's change, after less before, within the leaves whose owners are chosen, inclusive of its callees.
 * Any view of the tree will do, since all have the same leaves in the same order. The caller frees the array.
 */
float *claims_node_changes(const struct claims *claims, const struct tree *tree,
                           const bool chosen[OWNER_COUNT]);
