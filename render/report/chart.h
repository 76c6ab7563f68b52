/* One chart over a history's entries, an equal slot for each. */
#pragma once

#include "diff/history/history.h"
#include "render/picture/typeset.h"

/* Below each chart. */
#define CHART_GAP 16.0

/* One entry's figure. */
struct point {
    bool known;
    double value, least, greatest;
    double parts[ROLE_COUNT]; /* that add up to the value */
    int sign;                 /* of its own change, where one was found */
};

struct chart {
    const struct history *history;
    const char *title;
    enum unit unit;
    struct point *points;

    /* Only of a stacked chart. */
    const struct term *terms;
    const uint32_t *colors;
    int part_count;
    bool as_shares;

    bool is_small;
    bool is_exact; /* it has little noise, so its axis may magnify more */
};

/* The left edge of an entry's slot; `index` may be one past the last, or a fraction. */
double chart_x(const struct canvas *canvas, const struct history *history, double index);

static inline double chart_center(const struct canvas *canvas, const struct history *history, size_t index)
{
    return chart_x(canvas, history, (double)index + 0.5);
}

uint32_t color_of_sign(const struct theme *theme, int sign);

#define SETUP_MARK "▼"

void draw_setup_mark(struct canvas *canvas, double center, double baseline);

/* Each moves y below what it drew. Dots have a line over the range of runs, and a colour where their own
 * figure changed. */
void draw_dot_chart(struct canvas *canvas, const struct chart *chart);
void draw_stacked_chart(struct canvas *canvas, const struct chart *chart);
