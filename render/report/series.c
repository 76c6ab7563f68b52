#include "render/report/series.h"

#include <math.h>

#include "diff/history/methods.h"
#include "diff/words/sides.h"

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
        chart.points[i].sign = step_sign(&entry->step, catalog_measure(history->catalog, measure)->key);
    }
    if (series == SERIES_TIERS)
        chart = (struct chart){history,    title, unit, chart.points, tier_terms, canvas->theme->types,
                               TIER_COUNT, true};
    (series >= SERIES_ROLES ? draw_stacked_chart : draw_dot_chart)(canvas, &chart);
    free(chart.points);
    free(title);
}

static struct point fact_point(const struct facts *facts, enum fact fact, double scale)
{
    double mean = scale * facts_value(facts, fact);
    struct point point = {facts_know(facts, fact), mean, mean, mean};
    ARRAY_EACH (value, facts->of[fact].runs) {
        point.least = fmin(point.least, scale * *value);
        point.greatest = fmax(point.greatest, scale * *value);
    }
    return point;
}

struct point ready_point(const struct side_summary *side)
{
    return facts_know(&side->facts, FACT_READY_SECONDS)
               ? fact_point(&side->facts, FACT_READY_SECONDS, 1000)
               : point_of(&side->measures[MEASURE_PATH], SERIES_TOTAL);
}

static struct point load_point(const struct side_summary *side)
{
    return fact_point(&side->facts, FACT_LOAD_SECONDS, 1000);
}

static struct point class_point(const struct side_summary *side)
{
    return fact_point(&side->facts, FACT_CLASSES_LOADED, 1);
}

static void draw_figure(struct canvas *canvas, const struct history *history, const char *title,
                        const char *sign_key, enum unit unit,
                        struct point (*point_at)(const struct side_summary *side))
{
    struct chart chart = {history, title, unit, memory_zeroed(history->entries.count, sizeof *chart.points),
                          .is_exact = unit != UNIT_MS};
    for (size_t i = 0; i < history->entries.count; i++) {
        chart.points[i] = point_at(&history->entries.items[i].summary);
        chart.points[i].sign = step_sign(&history->entries.items[i].step, sign_key);
    }
    draw_dot_chart(canvas, &chart);
    free(chart.points);
}

void draw_total_charts(struct canvas *canvas, const struct history *history)
{
    draw_figure(canvas, history, timed_words(true).heading, SIGN_OF_LOAD, UNIT_MS, load_point);
    draw_figure(canvas, history, timed_words(false).heading, SIGN_OF_READY, UNIT_MS, ready_point);
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
        const struct measure_summary *summary = latest_summary(history, measure);
        if (!summary || (measure_is_elapsed(measure) && latest_summary(history, MEASURE_PATH)))
            continue;
        bool by_startup = startup_stands_for(measure, summary->shown_roles[ROLE_STARTUP], summary->shown);
        draw_series(canvas, history, measure, by_startup ? SERIES_STARTUP : SERIES_TOTAL);
    }
    draw_figure(canvas, history, "Classes loaded", NULL, UNIT_SAMPLES, class_point);
}

static void draw_method(struct canvas *canvas, const struct history *history,
                        const struct followed_method *method)
{
    measure_id measure = measures_find(&history->catalog->measures, method->cause->measure);
    const struct measure_summary *latest =
        measure == MEASURE_UNSTATED ? NULL : latest_summary(history, measure);
    if (!latest)
        return;
    char *title =
        text_format("%s, %s%s", method->cause->title, catalog_measure(history->catalog, measure)->noun,
                    latest->unit == UNIT_SAMPLES ? " samples" : "");
    struct chart chart = {history, title, latest->unit,
                          memory_zeroed(history->entries.count, sizeof *chart.points), .is_small = true};
    for (size_t i = 0; i < history->entries.count; i++) {
        const struct history_entry *entry = &history->entries.items[i];
        double weight;
        if (method_weight(entry, method, &weight) && entry->summary.measures[measure].unit == latest->unit)
            chart.points[i] = (struct point){true, weight, weight, weight,
                                             .sign = step_sign_of_method(&entry->step, method->cause)};
    }
    draw_dot_chart(canvas, &chart);
    free(chart.points);
    free(title);
}

void draw_method_charts(struct canvas *canvas, const struct history *history, size_t most)
{
    for (size_t i = 0; i < history->methods.count && i < most; i++)
        draw_method(canvas, history, &history->methods.items[i]);
}

void draw_share_charts(struct canvas *canvas, const struct history *history)
{
    measure_id first = 0;
    while (first < MOST_MEASURES && !latest_summary(history, first))
        first++;
    if (first < MOST_MEASURES && history->jvm) {
        draw_series(canvas, history, first, SERIES_ROLES);
        draw_series(canvas, history, first, SERIES_TIERS);
    }
}
