/* What a box says about itself: its label, and the figures behind it. */
#pragma once

#include "render/layout/fold.h"

/* Add a node's name; of a thread, with the size of its pool. */
void describe_node(struct text *text, const struct tree *tree, uint32_t node);

/* Add its weight on a side, or "before → after" for BOTH_SIDES. */
void describe_weight(struct text *text, const struct scene *scene, uint32_t node, int side);

/* Add a few lines. */
void describe_box(struct text *text, const struct scene *scene, const struct box *box, int side);
