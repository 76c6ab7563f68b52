/* The bars above a flame graph: time by role, both sides on one scale, and Java samples by tier. */
#pragma once

#include "render/picture/scene.h"

void draw_bars(struct canvas *canvas, const struct scene *scene);
