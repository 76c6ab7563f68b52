/* Draws one panel of boxes: as one graph, or as before and after on one scale. */
#pragma once

#include "render/picture/paint.h"

/* Rows grow by up to this factor if that brings a graph to its least height. */
#define MOST_ROW_STRETCH 1.5

/* Draw `roots` within these heights, and move y below them. Returns whether a chain was folded. */
bool draw_flame(struct canvas *canvas, struct painter *painter, const node_list *roots, double least_height,
                double most_height);
