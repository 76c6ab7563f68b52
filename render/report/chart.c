#include "render/report/chart.h"

#include <math.h>

#include "diff/words/figures.h"
#include "render/picture/captions.h"

static const double axis_width = 50, title_height = 17, above_plot = 9, plot_height = 84,
                    small_plot_height = 44;

/* A dot chart's axis starts at this share of its greatest value or below, so that noise does not fill it. */
static const double highest_start = 0.8, highest_exact_start = 0.97;

/* Columns narrower than this touch, on whole pixels, so that they read as one area. */
static const double narrowest_apart = 5, column_gap_share = 0.08;

/* In pixels: the room that any figure needs, and the widths of a title and of an entry in the legend. */
static const double room_for_a_figure = 11, width_of_a_figure = 38, room_for_a_title = 170,
                    room_for_an_entry = 100;

struct plot {
    struct canvas *canvas;
    const struct chart *chart;
    double top, height, low, high, slot;
};

double chart_x(const struct canvas *canvas, const struct history *history, double index)
{
    return canvas->left + axis_width +
           index * (canvas->right - canvas->left - axis_width) / (double)history->entries.count;
}

static double plot_y(const struct plot *plot, double value)
{
    return plot->top + plot->height * (plot->high - value) / (plot->high - plot->low);
}

static struct figure axis_figure(const struct chart *chart, double value)
{
    return chart->as_shares ? percent(value, 1) : short_amount(value, chart->unit);
}

/* 1, 2 or 5 times a power of ten. */
static double round_step(double range, double steps)
{
    double power = pow(10, floor(log10(range / steps))), leading = range / steps / power;
    return power * (leading > 5 ? 10 : leading > 2 ? 5 : leading > 1 ? 2 : 1);
}

void draw_setup_mark(struct canvas *canvas, double center, double baseline)
{
    struct text_style style = {10, canvas->theme->ink, false};
    draw_text(canvas, center - text_width(canvas, SETUP_MARK, style) / 2, baseline, SETUP_MARK, style);
}

/* A line through each entry that changed, and a mark between two whose set-ups differ. */
static void mark_entries(const struct plot *plot)
{
    struct canvas *canvas = plot->canvas;
    const struct history *history = plot->chart->history;
    for (size_t i = 0; i < history->entries.count; i++) {
        const struct history_entry *entry = &history->entries.items[i];
        struct rect line = {chart_center(canvas, history, i) - 0.5, plot->top, 1, plot->height};
        if (entry_changed(entry))
            shapes_add(&canvas->shapes, SHAPE_FILL, line, 0, canvas->theme->rule);
        if (!entry->setup_change || plot->chart->part_count)
            continue;
        line.x = chart_x(canvas, history, (double)i) - 0.5;
        ARRAY_PUSH(canvas->shapes,
                   (struct shape){SHAPE_BOX_START, line,
                                  .text = text_format("%s: %s", entry->side.label, entry->setup_change)});
        shapes_add(&canvas->shapes, SHAPE_FILL, line, 0, canvas->theme->muted);
        draw_setup_mark(canvas, line.x + 0.5, plot->top + 1);
        shapes_add(&canvas->shapes, SHAPE_BOX_END, line, 0, 0);
    }
}

static void draw_chart_title(struct canvas *canvas, const struct chart *chart)
{
    draw_text_within(canvas, canvas->left, canvas->y + 13, canvas->right - canvas->left, chart->title,
                     (struct text_style){12, canvas->theme->ink, true});
    canvas->y += title_height;
}

static struct plot start_plot(struct canvas *canvas, const struct chart *chart, double low, double high)
{
    struct text_style muted = {10.5, canvas->theme->muted, false};
    const double division_error = 1e-9; /* must not add a step above a round value */
    double step = round_step(high - low, chart->is_small ? 2 : 3), left = chart_x(canvas, chart->history, 0);
    struct plot plot = {canvas,
                        chart,
                        canvas->y + above_plot,
                        chart->is_small ? small_plot_height : plot_height,
                        step * floor(low / step),
                        step * ceil(high / step - division_error),
                        chart_x(canvas, chart->history, 1) - left};

    for (int line = 0; plot.low + line * step < plot.high + step / 2; line++) {
        double value = plot.low + line * step, y = plot_y(&plot, value);
        shapes_add(&canvas->shapes, SHAPE_FILL, (struct rect){left, y - 0.5, canvas->right - left, 1}, 0,
                   canvas->theme->neutral);
        draw_text_right(canvas, left - 5, baseline_around(y, muted), axis_figure(chart, value).text, muted);
    }
    mark_entries(&plot);
    canvas->y = plot.top + plot.height + CHART_GAP;
    return plot;
}

uint32_t color_of_sign(const struct theme *theme, int sign)
{
    return sign > 0 ? theme->grew.ink : sign < 0 ? theme->shrank.ink : theme->muted;
}

static void draw_dot(const struct plot *plot, size_t index)
{
    struct canvas *canvas = plot->canvas;
    const struct history_entry *entry = &plot->chart->history->entries.items[index];
    struct point point = plot->chart->points[index];
    enum unit unit = plot->chart->unit;
    uint32_t color = color_of_sign(canvas->theme, point.sign);
    double x = chart_center(canvas, plot->chart->history, index), y = plot_y(plot, point.value);
    double size = point.sign ? 8 : fmin(fmax(plot->slot - 1, 2), 6), line = fmin(plot->slot / 2, 2);
    struct rect spread = {x - line / 2, plot_y(plot, point.greatest), line,
                          plot_y(plot, point.least) - plot_y(plot, point.greatest)};
    struct text tooltip = {0};
    TEXT_PUT_ALL(&tooltip, entry->side.label, ": ", short_amount(point.value, unit).text);
    if (point.least < point.greatest)
        TEXT_PUT_ALL(&tooltip, " (runs from ", short_amount(point.least, unit).text, " to ",
                     short_amount(point.greatest, unit).text, ")");
    ARRAY_PUSH(canvas->shapes, (struct shape){SHAPE_BOX_START, spread, .text = tooltip.data});
    if (point.least < point.greatest)
        shapes_add(&canvas->shapes, SHAPE_FILL, spread, 0, blend(color, canvas->theme->background, 0.55));
    shapes_add(&canvas->shapes, SHAPE_FILL, (struct rect){x - size / 2, y - size / 2, size, size}, size / 2,
               color);
    struct text_style style = {11, canvas->theme->ink, false};
    struct figure figure = short_amount(point.value, unit);
    if (text_width(canvas, figure.text, style) + 10 < plot->slot / 2)
        draw_text(canvas, x + 8, baseline_around(y, style), figure.text, style);
    shapes_add(&canvas->shapes, SHAPE_BOX_END, spread, 0, 0);
}

void draw_dot_chart(struct canvas *canvas, const struct chart *chart)
{
    double low = INFINITY, high = 0;
    for (size_t i = 0; i < chart->history->entries.count; i++) {
        low = chart->points[i].known ? fmin(low, chart->points[i].least) : low;
        high = chart->points[i].known ? fmax(high, chart->points[i].greatest) : high;
    }
    if (!high)
        return;
    draw_chart_title(canvas, chart);
    struct plot plot = start_plot(
        canvas, chart, fmin(low, (chart->is_exact ? highest_exact_start : highest_start) * high), high);
    for (int changed = 0; changed < 2; changed++)
        for (size_t i = 0; i < chart->history->entries.count; i++)
            if (chart->points[i].known && (chart->points[i].sign != 0) == changed)
                draw_dot(&plot, i);
}

static void draw_column(const struct plot *plot, size_t index)
{
    struct canvas *canvas = plot->canvas;
    const struct chart *chart = plot->chart;
    const struct point *point = &chart->points[index];
    double gap = plot->slot < narrowest_apart ? 0 : fmax(1, plot->slot * column_gap_share), below = 0;
    double left = round(chart_x(canvas, chart->history, (double)index) + gap);
    double right = round(chart_x(canvas, chart->history, (double)index + 1) - (gap > 1 ? gap : 0));
    for (int part = 0; part < chart->part_count && right > left; part++) {
        double value = point->parts[part] / (chart->as_shares ? point->value : 1);
        if (!(value > 0))
            continue;
        struct rect rect = {left, plot_y(plot, below + value), right - left,
                            plot_y(plot, below) - plot_y(plot, below + value)};
        struct text_style style = {10.5, ink_on(chart->colors[part]), false};
        struct figure figure = axis_figure(chart, value);
        double width = text_width(canvas, figure.text, style);
        shapes_add(&canvas->shapes, SHAPE_FILL, rect, 0, chart->colors[part]);
        if (rect.height >= room_for_a_figure && fmax(width + 4, width_of_a_figure) < rect.width)
            draw_text(canvas, rect.x + (rect.width - width) / 2,
                      baseline_around(rect.y + rect.height / 2, style), figure.text, style);
        below += value;
    }
}

void draw_stacked_chart(struct canvas *canvas, const struct chart *chart)
{
    double high = 0;
    legend entries = {0};
    for (int part = 0; part < chart->part_count; part++) {
        for (const struct point *point = chart->points; point < chart->points + chart->history->entries.count;
             point++) {
            high = fmax(high, point->value);
            if (point->parts[part] > 0)
                legend_add(&entries, SHAPE_FILL, chart->colors[part], chart->terms[part].label);
        }
    }
    if (!high)
        return;
    /* The legend shares the title's line where it fits, and otherwise goes under that. */
    double top = canvas->y, beside_title = canvas->left + room_for_a_title;
    bool fits = canvas->right - beside_title > room_for_an_entry * (double)entries.count;
    draw_chart_title(canvas, chart);
    canvas->y = fits ? top : canvas->y;
    draw_legend(canvas, fits ? beside_title : canvas->left, &entries);
    struct plot plot = start_plot(canvas, chart, 0, chart->as_shares ? 1 : high);
    for (size_t i = 0; i < chart->history->entries.count; i++)
        draw_column(&plot, i);
}
