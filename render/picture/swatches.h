/* The colours that a box can have, and what the legend says of each. The page gets them as data. */
#pragma once

#include "render/picture/shapes.h"
#include "render/picture/theme.h"

/* In the legend's order. */
enum {
    SWATCH_NONE = -1,
    SWATCH_GREW,
    SWATCH_HOLDS_GROWTH,
    SWATCH_SHRANK,
    SWATCH_HOLDS_SHRINKAGE,
    SWATCH_NOISE,
    SWATCH_TYPES,
    SWATCH_ACTIVITIES = SWATCH_TYPES + FRAME_TYPE_COUNT,
    SWATCH_PACKAGES = SWATCH_ACTIVITIES + ACTIVITY_COUNT,
    SWATCH_OTHER_PACKAGE = SWATCH_PACKAGES + CATEGORY_COLORS,
    SWATCH_RUNNABLE,
    SWATCH_PAUSED,
    SWATCH_WAITING,
    SWATCH_THREAD,
    SWATCH_HIGHLIGHT,
    SWATCH_NEW,
    SWATCH_GONE,
    SWATCH_COUNT,
};

struct swatch {
    const char *key; /* in the page's palette; the types share one, as do the activities and the packages */
    uint32_t color;
    const char *text; /* the result names the packages, and its own kind of noise unless --raw */
    enum shape_kind shape;
    const char *text_on_page; /* where that differs; empty to leave it out of the legend */
};

struct swatch swatch_of(const struct theme *theme, int id);

static inline bool swatch_is_in_group(int id)
{
    return id >= SWATCH_TYPES && id < SWATCH_OTHER_PACKAGE;
}

#define FOLDED_REMARK "+n: more frames in the box"
