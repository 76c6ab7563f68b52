/* The picture of the timeline: each side's lanes with the path across them, the phases, and the flame charts.
 */
#pragma once

#include "render/picture/scene.h"

/* The tree must have a course. The charts keep within `height`, as far as they can. */
void draw_timeline(struct canvas *canvas, const struct scene *scene, double height);
