/* The colours of a box, left to right, and the legend entries that explain them. */
#pragma once

#include "render/picture/fold.h"
#include "render/picture/time_parts.h"

/* A band with no more of its box than this is under a pixel in all but the widest, and not worth a legend
 * entry. */
#define LEAST_BAND_SHARE 0.005

/* A frame type with less of its box than this would only be a stray line. */
#define LEAST_TYPE_SHARE 0.04

/* Draw a box for the side, or for both as a diff. */
enum { BOTH_SIDES = -1 };

struct band {
    uint32_t color;
    double share;
};

struct paint {
    struct band bands[FRAME_TYPE_COUNT + TIME_PART_COUNT - 1];
    int count;
    enum shape_kind outline; /* SHAPE_FILL for none */
};

/* Notes which colours were used, so that the legend has those and no others. */
struct painter {
    const struct scene *scene;
    const heavy_list *packages; /* the first CATEGORY_COLORS have a colour of their own */
    uint64_t used;              /* a bit for each swatch */
};

void painter_init(struct painter *painter, const struct scene *scene);
struct paint paint_box(struct painter *painter, const struct box *box, int side);

void painter_add_legend(const struct painter *painter, legend *entries);

/* The viewer has these two as well; tests/data/drawing-rules.json holds both to the same answers. */

/* The share of a box that is drawn in the strong colour of its mark. */
double changed_share(double before, double after, int mark);

/* Zero the frame types that have too little of the total, and return the sum of the rest. */
double drop_slivers(struct weights *weights);
