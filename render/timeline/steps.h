/* The tree merges a frame's types, and a timeline must show how it ran at each moment. */
#pragma once

#include "tree/tree.h"

/* A frame as it ran, in a trie. A stack's first step is its thread, and stands on step 0. */
struct step {
    uint32_t parent, node;
    uint8_t type;
    uint32_t outermost;   /* the node of its stack's first frame; of a thread, its own */
    uint32_t first_child; /* or 0. Most steps have no other, so only the later ones are in the index */
};

struct steps {
    ARRAY(struct step) all;
    struct hash_index index;
};

struct stepped_stack {
    uint32_t step;   /* its last; 0 if the filters dropped it */
    uint32_t thread; /* its spelling, or INTERN_NONE */
    struct sample_class class;
};

void steps_init(struct steps *steps);
void steps_free(struct steps *steps);

/* Returns a new array, parallel to the run's stacks. */
struct stepped_stack *steps_add_run(struct steps *steps, const struct tree *tree, const struct column *column,
                                    const struct column_run *run);
