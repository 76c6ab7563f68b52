/* Puts measured text on a picture. */
#pragma once

#include "render/picture/fonts.h"
#include "render/picture/shapes.h"
#include "render/picture/theme.h"

/* Where a part of a picture is being drawn. Parts stack downward from y, between left and right. */
struct canvas {
    struct fonts *fonts;
    const struct theme *theme;
    shape_list shapes;
    double left, right, y;
};

/* Sums of advances differ by rounding, and a text must fit the width that it was measured to have. */
#define WIDTH_ERROR 1e-6

double text_width(const struct canvas *canvas, const char *text, struct text_style style);

/* The longest start of the text that fits, as a length; it never splits a character. */
size_t text_fitting(const struct canvas *canvas, const char *text, struct text_style style, double width);

/* These return the width that they drew. */
double draw_text(struct canvas *canvas, double x, double baseline, const char *text, struct text_style style);
double draw_text_right(struct canvas *canvas, double right, double baseline, const char *text,
                       struct text_style style);

/* Ends with an ellipsis if the text is wider than `width`. */
double draw_text_within(struct canvas *canvas, double x, double baseline, double width, const char *text,
                        struct text_style style);

/* Wrap from x to the right edge, in at most `most_lines`, and move y below it. */
void draw_paragraph(struct canvas *canvas, double x, const char *text, struct text_style style,
                    int most_lines);

/* The baseline that centres one line of text on `middle`. */
static inline double baseline_around(double middle, struct text_style style)
{
    const double half_a_capital = 0.35; /* in ems */
    return middle + half_a_capital * style.size;
}

struct legend_entry {
    enum shape_kind swatch; /* SHAPE_TEXT for none */
    uint32_t color;
    char text[96];
};

typedef ARRAY(struct legend_entry) legend;

/* Adds nothing if the legend has this text already. */
void legend_add(legend *entries, enum shape_kind swatch, uint32_t color, const char *text);

/* Flow the entries from x, move y below them, and free them. */
void draw_legend(struct canvas *canvas, double x, legend *entries);
