/* The words of a picture: the verdict above, and the findings or the diagnoses below. */
#pragma once

#include "render/picture/scene.h"

void draw_header(struct canvas *canvas, const struct scene *scene);
void draw_footer(struct canvas *canvas, const struct scene *scene);

uint32_t verdict_color(const struct theme *theme, enum verdict verdict);

/* One line if a slightly smaller size allows it. What comes before the first colon is in `opening_color`. */
void draw_title(struct canvas *canvas, const char *title, uint32_t opening_color);
