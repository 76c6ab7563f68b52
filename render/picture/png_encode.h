/* Cairo's pixels as a PNG file. Its own writer tries every filter on every row, on one core. */
#pragma once

#include <cairo.h>
#include <stdio.h>

#include "base/pipeline.h"

/* The surface is an RGB24 image. Write errors stay in the stream, where the caller finds them. */
void png_encode(FILE *out, cairo_surface_t *surface, double dots_per_inch, struct cores *cores);
