/* What the viewer needs to draw as the pictures do, whatever the result: colours, words and thresholds. */
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "tree/measure.h"

/* A new object with the members of `Style` in viewer/manifest.d.ts. */
json_t *page_style(void);

/* A new `Color`. */
json_t *page_color(uint32_t color);

/* A new array of `TimePart`, empty for a measure that has none. */
json_t *page_time_parts(measure_id measure);
