/* Draws one panel of boxes: as one graph, or as before and after on one scale. */
#pragma once

#include "render/picture/paint.h"

/* Draw `roots` in at most `most_height`, and move y below them. Returns whether a chain was folded. */
bool draw_flame(struct canvas *canvas, struct painter *painter, const node_list *roots, double most_height);
