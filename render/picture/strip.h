/* Each side's work over time: CPU by role, the tiers of its Java samples, and GC pauses. */
#pragma once

#include "render/picture/scene.h"

/* The charts start at `left`, and their headings go before it. Draws nothing without timestamps. */
void draw_strip(struct canvas *canvas, const struct result *result, double left);
