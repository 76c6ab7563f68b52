#include "render/report/trend.h"

#include <math.h>

#include "diff/history/headlines.h"
#include "render/picture/captions.h"
#include "render/picture/markers.h"
#include "render/picture/picture.h"
#include "render/report/chart.h"

/* More would outgrow the charts; the report's page has them all. */
enum { MOST_LISTED = 5, MOST_DRIFTS = 2 };

enum series { SERIES_TOTAL, SERIES_STARTUP, SERIES_ROLES, SERIES_TIERS };

static struct point point_of(const struct measure_summary *summary, enum series series)
{
    struct point point = {true, summary->shown, summary->spread.least, summary->spread.greatest};
    if (series == SERIES_STARTUP)
        point = (struct point){true, summary->shown_roles[ROLE_STARTUP], summary->startup_spread.least,
                               summary->startup_spread.greatest};
    if (series == SERIES_ROLES)
        memcpy(point.parts, summary->shown_roles, sizeof summary->shown_roles);
    if (series == SERIES_TIERS) {
        memcpy(point.parts, summary->tiers, sizeof summary->tiers);
        point.value = summary->java > summary->tiers[TIER_UNKNOWN] ? summary->java : 0;
    }
    return point.value ? point : (struct point){0};
}

/* The latest entry that has the measure sets its unit. */
static const struct measure_summary *latest_summary(const struct history *history, measure_id measure)
{
    for (size_t i = history->entries.count; i-- > 0;)
        if (!history->entries.items[i].error && history->entries.items[i].summary.measures[measure].runs)
            return &history->entries.items[i].summary.measures[measure];
    return NULL;
}

static void draw_series(struct canvas *canvas, const struct history *history, measure_id measure,
                        enum series series)
{
    static const char *const endings[] = {"", " of the startup thread", " by role"};
    enum unit unit = latest_summary(history, measure)->unit;
    char *title = series == SERIES_TIERS
                      ? memory_copy_string("Java samples by tier")
                      : text_format("%s%s%s", catalog_measure(history->catalog, measure)->heading,
                                    endings[series], unit == UNIT_SAMPLES ? ", samples" : "");
    struct chart chart = {history,    title,
                          unit,       memory_zeroed(history->entries.count, sizeof *chart.points),
                          role_terms, canvas->theme->roles,
                          ROLE_COUNT, false};
    for (size_t i = 0; i < history->entries.count; i++) {
        const struct history_entry *entry = &history->entries.items[i];
        if (!entry->error && entry->summary.measures[measure].unit == unit)
            chart.points[i] = point_of(&entry->summary.measures[measure], series);
    }
    if (series == SERIES_TIERS)
        chart = (struct chart){history,    title, unit, chart.points, tier_terms, canvas->theme->types,
                               TIER_COUNT, true};
    (series >= SERIES_ROLES ? draw_stacked_chart : draw_dot_chart)(canvas, &chart);
    free(chart.points);
    free(title);
}

static void draw_time_to_ready(struct canvas *canvas, const struct history *history)
{
    struct chart chart = {history, "Time to Ready", UNIT_MS,
                          memory_zeroed(history->entries.count, sizeof *chart.points)};
    for (size_t i = 0; i < history->entries.count; i++) {
        const struct facts *facts = &history->entries.items[i].summary.facts;
        double mean = 1000 * facts_value(facts, FACT_READY_SECONDS);
        struct point *point = &chart.points[i];
        *point = (struct point){facts_know(facts, FACT_READY_SECONDS), mean, mean, mean};
        ARRAY_EACH (seconds, facts->of[FACT_READY_SECONDS].runs) {
            point->least = fmin(point->least, 1000 * *seconds);
            point->greatest = fmax(point->greatest, 1000 * *seconds);
        }
    }
    draw_dot_chart(canvas, &chart);
    free(chart.points);
}

/* Returns where the charts of totals end. */
static double draw_charts(struct canvas *canvas, const struct history *history)
{
    draw_time_to_ready(canvas, history);
    measure_id first = MEASURE_UNSTATED;
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
        const struct measure_summary *summary = latest_summary(history, measure);
        if (!summary)
            continue;
        first = first == MEASURE_UNSTATED ? measure : first;
        bool by_startup = startup_stands_for(measure, summary->shown_roles[ROLE_STARTUP], summary->shown);
        draw_series(canvas, history, measure, by_startup ? SERIES_STARTUP : SERIES_TOTAL);
    }
    double totals_end = canvas->y;
    if (first != MEASURE_UNSTATED && history->jvm) {
        draw_series(canvas, history, first, SERIES_ROLES);
        draw_series(canvas, history, first, SERIES_TIERS);
    }
    return totals_end;
}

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
    canvas->y += 16;
}

/* The latest changes get numbers, where there is room; the dots' colours show the rest. */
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

static void draw_list(struct canvas *canvas, const struct history *history, const size_t *listed,
                      size_t count)
{
    struct text_style style = {12, canvas->theme->ink, false};
    double x = canvas->left + MARKER_SIZE + 7;
    for (size_t number = 1; number <= count; number++) {
        const struct history_entry *entry = &history->entries.items[listed[count - number]];
        char *line = text_format("%s: %s", entry->side.label, entry->step.headline);
        draw_marker(canvas, canvas->left, canvas->y + 8, (int)number);
        draw_paragraph(canvas, x, line, style, 1);
        canvas->y += 5;
        free(line);
    }
    for (size_t i = history->drifts.count > MOST_DRIFTS ? history->drifts.count - MOST_DRIFTS : 0;
         i < history->drifts.count; i++) {
        char *line = drift_headline(history, &history->drifts.items[i]);
        draw_paragraph(canvas, canvas->left, line, style, 2);
        canvas->y += 5;
        free(line);
    }
}

static void draw_key(struct canvas *canvas, const struct history *history)
{
    const struct theme *theme = canvas->theme;
    legend entries = {0};
    legend_add(&entries, SHAPE_FILL, theme->muted, "mean, with the range of the runs");
    ARRAY_EACH (entry, history->entries) {
        if (entry->error)
            legend_add(&entries, SHAPE_TEXT, 0, "× unreadable");
        else if (entry_changed(entry))
            legend_add(&entries, SHAPE_FILL, verdict_color(theme, entry->step.verdict),
                       verdict_keys[entry->step.verdict]);
    }
    draw_legend(canvas, chart_x(canvas, history, 0), &entries);
    canvas->y += 6;
}

struct picture trend_lay_out(const struct history *history, const struct theme *theme, double width,
                             bool captioned, struct fonts *fonts)
{
    double margin = captioned ? PICTURE_MARGIN : 0;
    struct canvas canvas = {fonts, theme, .left = margin, .right = width - fmax(margin, MARKER_SIZE / 2),
                            .y = captioned ? margin - 4 : 0};
    char *headline = history_headline(history), *description = history_description(history);
    const struct history_entry *latest = &ARRAY_LAST(history->entries);
    if (captioned) {
        draw_title(&canvas, headline,
                   verdict_color(theme, latest->error ? VERDICT_SLOWER : latest->step.verdict));
        draw_paragraph(&canvas, canvas.left, description, (struct text_style){12, theme->muted, false}, 2);
        canvas.y += 4;
    }
    size_t listed[MOST_LISTED], count = choose_listed(&canvas, history, listed);
    for (size_t i = 0; i < count; i++)
        draw_marker(&canvas, chart_center(&canvas, history, listed[i]) - MARKER_SIZE / 2, canvas.y + 11,
                    (int)(count - i));
    size_t first_line = canvas.shapes.count;
    for (size_t i = 0; i < count; i++)
        shapes_add(&canvas.shapes, SHAPE_FILL,
                   (struct rect){chart_center(&canvas, history, listed[i]) - 0.5, canvas.y + 20, 1, 0}, 0,
                   theme->rule);
    canvas.y += count ? 18 : 0;
    double totals_end = draw_charts(&canvas, history);
    for (struct shape *line = canvas.shapes.items + first_line;
         line < canvas.shapes.items + first_line + count; line++)
        line->rect.height = fmax(totals_end - CHART_GAP - line->rect.y, 0);
    draw_entry_names(&canvas, history);
    draw_key(&canvas, history);
    draw_list(&canvas, history, listed, count);
    free(description);
    return (struct picture){width, ceil(canvas.y + margin / 2), theme->background, headline, canvas.shapes};
}
