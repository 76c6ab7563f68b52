/* The colours of a box, left to right, and the legend entries that explain them. */
#pragma once

#include "render/picture/fold.h"

/* Draw a box for the side, or for both as a diff. */
enum { BOTH_SIDES = -1 };

struct band {
    uint32_t color;
    double share;
};

struct paint {
    struct band bands[FRAME_TYPE_COUNT + 2];
    int count;
    enum shape_kind outline; /* SHAPE_FILL for none */
};

/* Notes which colours were used, so that the legend has those and no others. */
struct painter {
    const struct scene *scene;
    ARRAY(char *) packages; /* that have a colour of their own */
    uint64_t used;
};

void painter_init(struct painter *painter, const struct scene *scene);
struct paint paint_box(struct painter *painter, const struct box *box, int side);

/* Add the legend entries, and free the painter. */
void painter_finish(struct painter *painter, legend *entries);
