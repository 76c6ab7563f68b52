/* Lays out a whole still picture: verdict, bars, panels, legend and findings. */
#pragma once

#include "render/picture/scene.h"

/* What fits the column of a pull request. */
enum { PICTURE_WIDTH = 830, PICTURE_MOST_HEIGHT = 900, PICTURE_MARGIN = 16 };

/* `tree` is the result's, or a reversed or focused view of it. */
struct picture picture_lay_out(const struct result *result, const struct tree *tree,
                               const struct picture_options *options, struct fonts *fonts);

enum picture_part { PART_BARS, PART_GRAPH };

/* One part by itself, without margins, for a page that sets the words itself. It may have no shapes. */
struct picture picture_lay_out_part(const struct scene *scene, struct fonts *fonts, enum picture_part part);
