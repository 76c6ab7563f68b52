/* A picture as SVG: no script, no style sheet, and a tooltip on every box. */
#pragma once

#include <stdio.h>

#include "base/pipeline.h"
#include "render/picture/fonts.h"
#include "render/picture/shapes.h"

/* Writes just the svg element, so that a page can hold it too. */
void svg_write(FILE *out, const struct picture *picture, const struct fonts *fonts, struct cores *cores);
