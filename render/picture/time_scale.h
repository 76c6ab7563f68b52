/* Where times fall in a picture of the timeline. */
#pragma once

struct time_scale {
    double left, width; /* in pixels */
    double from_ms, span_ms;
};

static inline double time_scale_x(struct time_scale scale, double time_ms)
{
    return scale.left + (time_ms - scale.from_ms) * scale.width / scale.span_ms;
}
