/* What a box says about itself: its label, and the figures behind it. */
#pragma once

#include "render/picture/fold.h"

/* Add a node's name; of a thread, with the size of its pool. */
void describe_node(struct text *text, const struct tree *tree, uint32_t node);

/* Add its weight on a side, or "before → after" for BOTH_SIDES. */
void describe_weight(struct text *text, const struct scene *scene, uint32_t node, int side);

struct tooltip {
    const struct box *box;
    size_t shape; /* the place of its SHAPE_BOX_START */
    int side;
};

typedef ARRAY(struct tooltip) tooltip_list;

/* Give the boxes' shapes their texts, on all cores. */
void fill_tooltips(const struct scene *scene, const tooltip_list *tooltips, shape_list *shapes);
