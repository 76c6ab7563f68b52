#include "render/report/trend.h"

#include <math.h>

#include "diff/history/headlines.h"
#include "render/picture/captions.h"
#include "render/picture/markers.h"
#include "render/picture/picture.h"
#include "render/report/series.h"

/* More would outgrow the charts; the report's page has them all. */
enum { MOST_LISTED = 5, MOST_DRIFTS = 2, MOST_SETUPS = 3 };

/* From the latest backward, as many names as fit. */
static void draw_entry_names(struct canvas *canvas, const struct history *history)
{
    const double longest = 150, gap = 14;
    const double summing_error = 0.01; /* the latest name ends at the very edge, and must still fit */
    double free_until = canvas->right + gap;
    canvas->y -= CHART_GAP - 8;
    for (size_t i = history->entries.count; i-- > 0;) {
        const struct history_entry *entry = &history->entries.items[i];
        struct text_style style = {10.5, canvas->theme->muted, false};
        double center = chart_center(canvas, history, i),
               width = fmin(text_width(canvas, entry->side.label, style), longest);
        double left = fmin(center - width / 2, canvas->right - width);
        if (entry->error)
            draw_text(canvas, center - 3.5, canvas->y - 10, "×",
                      (struct text_style){12, canvas->theme->grew.ink, true});
        if (left + width + gap > free_until + summing_error || left < canvas->left)
            continue;
        shapes_add(&canvas->shapes, SHAPE_FILL, (struct rect){center - 0.5, canvas->y - 7, 1, 4}, 0,
                   canvas->theme->muted);
        draw_text_within(canvas, left, canvas->y + 8, width, entry->side.label, style);
        free_until = left;
    }
    canvas->y += 20;
}

/* The latest changes get numbers, where there is room; lines show the rest. */
static size_t choose_listed(const struct canvas *canvas, const struct history *history, size_t *listed)
{
    size_t count = 0;
    double free_until = INFINITY;
    for (size_t i = history->entries.count; i-- > 0 && count < MOST_LISTED;) {
        double center = chart_center(canvas, history, i);
        if (entry_changed(&history->entries.items[i]) && center + MARKER_SIZE < free_until) {
            listed[count++] = i;
            free_until = center;
        }
    }
    return count;
}

/* A new string. */
static char *describe_change(const struct history *history, const struct history_entry *entry)
{
    ARRAY_EACH (regression, history->regressions)
        if (regression->step == &entry->step)
            return regression_headline(history, regression);
    return text_format("%s: %s", entry->side.label, entry->step.headline);
}

static void draw_item(struct canvas *canvas, char *line)
{
    const double narrowest_for_one_line = 600;
    draw_paragraph(canvas, canvas->left + MARKER_SIZE + 7, line,
                   (struct text_style){12, canvas->theme->ink, false},
                   canvas->right < narrowest_for_one_line ? 4 : 2);
    canvas->y += 5;
    free(line);
}

static void draw_setup_changes(struct canvas *canvas, const struct history *shown)
{
    size_t first = shown->entries.count;
    for (int found = 0; first && found < MOST_SETUPS;)
        found += shown->entries.items[--first].setup_change != NULL;
    for (const struct history_entry *entry = shown->entries.items + first;
         entry <= &ARRAY_LAST(shown->entries); entry++) {
        if (!entry->setup_change)
            continue;
        draw_setup_mark(canvas, canvas->left + MARKER_SIZE / 2, canvas->y + 12);
        draw_item(canvas, text_format("%s: %s", entry->side.label, entry->setup_change));
    }
}

static void draw_drifts(struct canvas *canvas, const struct history *history)
{
    for (size_t i = history->drifts.count > MOST_DRIFTS ? history->drifts.count - MOST_DRIFTS : 0;
         i < history->drifts.count; i++)
        draw_item(canvas, drift_headline(history, &history->drifts.items[i]));
}

static bool has_dot(const struct canvas *canvas, uint32_t color)
{
    ARRAY_EACH (shape, canvas->shapes)
        if (shape->kind == SHAPE_FILL && shape->color == color)
            return true;
    return false;
}

static void draw_key(struct canvas *canvas, const struct history *history)
{
    const struct theme *theme = canvas->theme;
    legend entries = {0};
    legend_add(&entries, SHAPE_FILL, theme->muted, "mean, with the range of the runs");
    for (int sign = 1; sign >= -1; sign -= 2)
        if (has_dot(canvas, color_of_sign(theme, sign)))
            legend_add(&entries, SHAPE_FILL, color_of_sign(theme, sign),
                       sign > 0 ? "rose beyond noise" : "fell beyond noise");
    ARRAY_EACH (entry, history->entries) {
        if (entry->error)
            legend_add(&entries, SHAPE_TEXT, 0, "× unreadable");

        if (entry->setup_change)
            legend_add(&entries, SHAPE_TEXT, 0, SETUP_MARK " the set-up changed");
    }
    draw_legend(canvas, chart_x(canvas, history, 0), &entries);
    canvas->y += 6;
}

/* A group of charts has the entries' names below it, unless it is empty. */
static void close_group(struct canvas *canvas, const struct history *shown, double top)
{
    if (canvas->y > top)
        draw_entry_names(canvas, shown);
}

static void draw_charts(struct canvas *canvas, const struct history *shown, const size_t *listed,
                        size_t count, size_t most_methods)
{
    for (size_t i = 0; i < count; i++)
        draw_marker(canvas, chart_center(canvas, shown, listed[i]) - MARKER_SIZE / 2, canvas->y + 11,
                    (int)(count - i));
    canvas->y += count ? 18 : 0;
    double top = canvas->y;
    draw_total_charts(canvas, shown);
    close_group(canvas, shown, top);
    top = canvas->y;
    draw_method_charts(canvas, shown, most_methods);
    close_group(canvas, shown, top);
    top = canvas->y;
    draw_share_charts(canvas, shown);
    close_group(canvas, shown, top);
}

struct picture trend_lay_out(const struct history *history, const struct trend_options *options,
                             struct fonts *fonts)
{
    const struct theme *theme = options->theme;
    double margin = options->captioned ? PICTURE_MARGIN : 0;
    struct canvas canvas = {fonts, theme, .left = margin,
                            .right = options->width - fmax(margin, MARKER_SIZE / 2),
                            .y = options->captioned ? margin - 4 : 0};
    char *headline = history_headline(history), *description = history_description(history);
    if (options->captioned) {
        draw_title(&canvas, headline, verdict_color(theme, history_tone(history)));
        draw_paragraph(&canvas, canvas.left, description, (struct text_style){12, theme->muted, false}, 2);
        canvas.y += 4;
    }
    /* For charts alone: the indexes in its steps are still those of the whole. */
    struct history shown = *history;
    if (shown.entries.count > options->most_entries) {
        shown.entries.items += shown.entries.count - options->most_entries;
        shown.entries.count = options->most_entries;
    }
    size_t listed[MOST_LISTED], count = choose_listed(&canvas, &shown, listed);
    draw_charts(&canvas, &shown, listed, count, options->most_methods);
    draw_key(&canvas, &shown);
    for (size_t number = 1; number <= count; number++) {
        draw_marker(&canvas, canvas.left, canvas.y + 8, (int)number);
        draw_item(&canvas, describe_change(history, &shown.entries.items[listed[count - number]]));
    }
    draw_setup_changes(&canvas, &shown);
    if (options->captioned)
        draw_drifts(&canvas, history);
    free(description);
    return (struct picture){options->width, ceil(canvas.y + margin / 2), theme->background, headline,
                            canvas.shapes};
}
