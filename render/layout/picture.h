/* Lays out a whole still picture: verdict, bars, panels, legend and findings. */
#pragma once

#include "render/layout/scene.h"

/* What fits the column of a pull request. */
enum { PICTURE_WIDTH = 830, PICTURE_MOST_HEIGHT = 900, PICTURE_MARGIN = 16 };

/* `tree` is the result's, or a reversed or focused view of it. */
struct picture picture_lay_out(const struct result *result, const struct tree *tree,
                               const struct picture_options *options, struct fonts *fonts);
