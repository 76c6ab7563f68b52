/*
 * Turns the boxes of a drawn flame graph back into stacks. A box knows how many of its samples had each frame
 * type, but not which ones, so the types are laid along it, in proportion over its own samples and over its
 * children's. Every box keeps its exact counts, and the tiers of leaves are an estimate.
 */
#pragma once

#include "tree/run_builder.h"

enum { BOX_TYPES = 4 };

/* Positions and counts are whole numbers. */
struct flame_box {
    double level, left, width;
    struct {
        uint32_t frame;
        double count;
    } types[BOX_TYPES]; /* they add up to the width */
};

typedef ARRAY(struct flame_box) flame_boxes;

/* The boxes are in depth-first order, and the first is the root, which is no frame. */
int flame_boxes_unfold(const flame_boxes *boxes, struct run_builder *run, struct error *err);
