/* The words of a picture: the verdict above, and the findings or the diagnoses below. */
#pragma once

#include "render/layout/scene.h"

void draw_header(struct canvas *canvas, const struct scene *scene);
void draw_footer(struct canvas *canvas, const struct scene *scene);
