/* A picture as PNG, drawn by Cairo with the glyphs and advances that the layout measured. */
#pragma once

#include <stdio.h>

#include "base/pipeline.h"
#include "render/picture/fonts.h"
#include "render/picture/shapes.h"

/* `scale` is device pixels per CSS pixel. */
int png_write(FILE *out, const struct picture *picture, struct fonts *fonts, double scale,
              struct cores *cores, struct error *err);
