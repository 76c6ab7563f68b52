/* A picture as a list of shapes in CSS pixels, which SVG and PNG both draw in order. Colours are 0xRRGGBB. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/memory.h"

struct rect {
    double x, y, width, height;
};

struct text_style {
    double size;
    uint32_t color;
    bool bold;
};

enum shape_kind {
    SHAPE_FILL,
    SHAPE_OUTLINE,
    SHAPE_DASHED_OUTLINE,
    SHAPE_TEXT,      /* rect.y is the baseline, rect.width the measured width, rect.height the font size */
    SHAPE_BOX_START, /* the shapes up to SHAPE_BOX_END are one box, and `text` is its tooltip */
    SHAPE_BOX_END,
    SHAPE_JOIN, /* filled from the top edge of `rect` down to a foot on its bottom edge */
};

#define CORNER_RADIUS 2.0
#define OUTLINE_WIDTH 1.25
#define DASH_LENGTH 3.0

struct shape {
    enum shape_kind kind;
    struct rect rect;
    double radius;
    uint32_t color;
    bool bold;
    char *text;
    float foot_x, foot_width;
};

typedef ARRAY(struct shape) shape_list;

struct picture {
    double width, height;
    uint32_t background;
    char *title;
    shape_list shapes;
};

void shapes_add(shape_list *shapes, enum shape_kind kind, struct rect rect, double radius, uint32_t color);

/* Lower the shapes from `first` on. */
void shapes_lower(shape_list *shapes, size_t first, double down);

/* Move all of `from` to the end of `to`, lowered by `down`. */
void shapes_move(shape_list *to, shape_list *from, double down);

void shapes_truncate(shape_list *shapes, size_t count);
void picture_free(struct picture *picture);
