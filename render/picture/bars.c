#include "render/picture/bars.h"

#include <math.h>

#include "diff/words/figures.h"
#include "diff/words/sides.h"
#include "render/picture/markers.h"
#include "render/picture/strip.h"

static const double bar_height = 17, bar_pitch = 19, heading_width = 66, side_width = 44, total_width = 86;

/* In pixels. Less its gap, a shorter segment would not show. */
static const double shortest_segment = 0.5;

struct segment {
    double weight;
    uint32_t color;
    const char *label;
    struct figure figure;
};

static double bars_left(const struct canvas *canvas, const struct result *result)
{
    return canvas->left + heading_width + (result->is_diff ? side_width : 0);
}

static void draw_segment(struct canvas *canvas, struct rect rect, const struct segment *segment)
{
    struct text_style style = {11, ink_on(segment->color), false};
    char *both = text_format("%s %s", segment->label, segment->figure.text);
    ARRAY_PUSH(canvas->shapes, (struct shape){SHAPE_BOX_START, rect, .text = both});
    shapes_add(&canvas->shapes, SHAPE_FILL, rect, rect.width > 2 * CORNER_RADIUS ? CORNER_RADIUS : 0,
               segment->color);
    char *brief =
        text_format("%.*s %s", (int)strcspn(segment->label, " "), segment->label, segment->figure.text);
    const char *choices[] = {both, brief, segment->figure.text};
    for (size_t i = 0; i < COUNT_OF(choices); i++) {
        if (text_width(canvas, choices[i], style) <= rect.width - 8) {
            draw_text(canvas, rect.x + 4, baseline_around(rect.y + rect.height / 2, style), choices[i],
                      style);
            break;
        }
    }
    free(brief);
    shapes_add(&canvas->shapes, SHAPE_BOX_END, rect, 0, 0);
}

struct bar {
    const char *heading; /* shown beside the first side's */
    int side;
    struct segment segments[ROLE_COUNT];
    double full_weight; /* that would fill the width */
    double total;
    enum unit unit;
    unsigned findings; /* a bit for each that this bar shows */
};

/* Tiers, totals, other measures and what is spread thinly have no box, so their markers go on the bars. */
static unsigned findings_on_bars(const struct scene *scene, measure_id measure, bool of_tiers)
{
    unsigned findings = 0;
    for (size_t i = 0; i < pictured_findings(scene->result); i++) {
        const struct finding *finding = &scene->result->findings.items[i];
        if (finding->measure == measure && (finding->kind == FINDING_TIER) == of_tiers &&
            (of_tiers || !scene->marks.anchors[i]))
            findings |= 1U << i;
    }
    return findings;
}

static void draw_bar(struct canvas *canvas, const struct result *result, const struct bar *bar)
{
    struct text_style strong = {11.5, canvas->theme->ink, true}, muted = {11, canvas->theme->muted, false};
    double x = bars_left(canvas, result), width = canvas->right - total_width - x;
    double baseline = baseline_around(canvas->y + bar_height / 2, muted);
    if (bar->side == BEFORE)
        draw_text_within(canvas, canvas->left, baseline, heading_width - 2, bar->heading, strong);
    for (int i = 0, drawn = 0; bar->side == AFTER && i < PICTURED_FINDINGS; i++)
        if (bar->findings >> i & 1)
            draw_marker(canvas, canvas->left + (MARKER_SIZE + 1) * drawn++, canvas->y + bar_height / 2,
                        i + 1);
    if (result->is_diff)
        draw_text_right(canvas, x - 6, baseline, side_name(bar->side), muted);
    for (const struct segment *segment = bar->segments; segment < bar->segments + ROLE_COUNT; segment++) {
        double length = segment->weight ? width * segment->weight / bar->full_weight : 0;
        if (length >= shortest_segment)
            draw_segment(canvas, (struct rect){x, canvas->y, length - fmin(1, length / 3), bar_height},
                         segment);
        x += length;
    }
    struct text_style plain = {11, strong.color, false};
    struct figure total = amount(bar->total, bar->unit);
    if (text_width(canvas, total.text, plain) > canvas->right - x - 5)
        total = short_amount(bar->total, bar->unit);
    draw_text_within(canvas, x + 5, baseline, canvas->right - x - 5, total.text, plain);
    canvas->y += bar_pitch;
}

/* The path has its own kind of bar, which says all that wall time would. */
static bool has_bars(const struct scene *scene, measure_id measure)
{
    const struct result *result = scene->result;
    if (measure == MEASURE_PATH || !result_has(result, measure))
        return false;
    if (measure == result->measure || findings_on_bars(scene, measure, false))
        return true;
    if (scene->trim >= TRIM_OTHER_BARS)
        return false;
    return result->measure == MEASURE_PATH
               ? measure == MEASURE_CPU
               : measure_is_thread_time(measure) && measure_is_thread_time(result->measure);
}

static void draw_path_bars(struct canvas *canvas, const struct scene *scene)
{
    const struct result *result = scene->result;
    const struct theme *theme = canvas->theme;
    const uint32_t colors[STATE_IDLE] = {theme->roles[ROLE_STARTUP], theme->runnable,
                                         theme->activities[ACTIVITY_GC], theme->waiting};
    /* The headline's times are then those of other starts, which had no recorder. */
    bool was_also_timed = result->tree->facts[BEFORE].starts.count;
    struct bar bar = {.heading =
                          was_also_timed ? "Profiled" : tree_measure(result->tree, MEASURE_PATH)->heading,
                      .unit = UNIT_MS,
                      .findings = findings_on_bars(scene, MEASURE_PATH, false)};
    for (int side = 0; side < result->tree->sides; side++)
        bar.full_weight = fmax(bar.full_weight, result->sides[side].measures[MEASURE_PATH].shown *
                                                    result_scale(result, side, MEASURE_PATH));
    legend entries = {0};
    for (; bar.side < result->tree->sides; bar.side++) {
        const struct measure_summary *summary = &result->sides[bar.side].measures[MEASURE_PATH];
        double scale = result_scale(result, bar.side, MEASURE_PATH);
        for (enum state state = 0; state < STATE_IDLE; state++) {
            double weight = summary->states[ROLE_STARTUP][state] * scale;
            bar.segments[state] =
                (struct segment){weight, colors[state], state_label(summary, state), amount(weight, UNIT_MS)};
            if (weight)
                legend_add(&entries, SHAPE_FILL, colors[state], state_label(summary, state));
        }
        bar.total = summary->shown * scale;
        draw_bar(canvas, result, &bar);
    }
    draw_legend(canvas, bars_left(canvas, result), &entries);
    canvas->y += 5;
}

static void draw_role_bars(struct canvas *canvas, const struct scene *scene, measure_id measure)
{
    const struct result *result = scene->result;
    struct bar bar = {.heading = tree_measure(result->tree, measure)->heading,
                      .unit = result_unit(result, measure),
                      .findings = findings_on_bars(scene, measure, false)};
    /* Times share one scale. Samples of two measures may be of different intervals, and so cannot. */
    for (int i = 0; i < result->tree->sides * MOST_MEASURES; i++) {
        int side = i / MOST_MEASURES;
        measure_id other = i % MOST_MEASURES;
        if (other == measure ||
            (has_bars(scene, other) && bar.unit == UNIT_MS && result_unit(result, other) == UNIT_MS))
            bar.full_weight = fmax(bar.full_weight, result->sides[side].measures[other].shown *
                                                        result_scale(result, side, other));
    }
    for (; bar.side < result->tree->sides; bar.side++) {
        const struct measure_summary *summary = &result->sides[bar.side].measures[measure];
        double scale = result_scale(result, bar.side, measure);
        for (enum role role = 0; role < ROLE_COUNT; role++) {
            double weight = summary->shown_roles[role] * scale;
            bar.segments[role] = (struct segment){weight, canvas->theme->roles[role],
                                                  result->tree->form.jvm ? role_terms[role].label : "all",
                                                  short_amount(weight, summary->unit)};
        }
        bar.total = summary->shown * scale;
        draw_bar(canvas, result, &bar);
    }
    canvas->y += 4;
}

static void draw_role_legend(struct canvas *canvas, const struct scene *scene)
{
    const struct result *result = scene->result;
    legend entries = {0};
    for (enum role role = 0; role < ROLE_COUNT; role++)
        for (int i = 0; i < result->tree->sides * MOST_MEASURES; i++)
            if (has_bars(scene, i % MOST_MEASURES) &&
                result->sides[i / MOST_MEASURES].measures[i % MOST_MEASURES].shown_roles[role])
                legend_add(&entries, SHAPE_FILL, canvas->theme->roles[role], role_terms[role].label);
    canvas->y -= 4;
    draw_legend(canvas, bars_left(canvas, result), &entries);
    canvas->y += 5;
}

static void draw_tier_bars(struct canvas *canvas, const struct scene *scene, measure_id measure)
{
    const struct result *result = scene->result;
    legend entries = {0};
    for (int side = 0; side < result->tree->sides; side++) {
        const struct measure_summary *summary = &result->sides[side].measures[measure];
        struct bar bar = {"Java tiers",
                          side,
                          .full_weight = summary->java,
                          .total = summary->java * result_scale(result, side, measure),
                          .unit = summary->unit,
                          .findings = findings_on_bars(scene, measure, true)};
        for (enum tier tier = 0; tier < TIER_COUNT; tier++) {
            double weight = summary->tiers[tier];
            bar.segments[tier] = (struct segment){weight, canvas->theme->types[tier], tier_terms[tier].label,
                                                  percent(weight, summary->java)};
            if (weight)
                legend_add(&entries, SHAPE_FILL, canvas->theme->types[tier], tier_terms[tier].label);
        }
        draw_bar(canvas, result, &bar);
    }
    char *remark = text_format("of Java code's %s", result_noun(result, measure));
    legend_add(&entries, SHAPE_TEXT, 0, remark);
    free(remark);
    draw_legend(canvas, bars_left(canvas, result), &entries);
}

void draw_bars(struct canvas *canvas, const struct scene *scene)
{
    const struct result *result = scene->result;
    bool jvm = result->tree->form.jvm;
    if ((!jvm && !result->is_diff) || !result_has(result, result->measure))
        return;
    if (result->measure == MEASURE_PATH)
        draw_path_bars(canvas, scene);
    for (measure_id measure = 0; measure < MOST_MEASURES; measure++)
        if (has_bars(scene, measure))
            draw_role_bars(canvas, scene, measure);
    if (jvm)
        draw_role_legend(canvas, scene);
    measure_id tiered = result_tier_measure(result);
    if (tiered != MEASURE_UNSTATED && (scene->trim < TRIM_TIERS || findings_on_bars(scene, tiered, true)))
        draw_tier_bars(canvas, scene, tiered);
    if (scene->trim < TRIM_STRIP)
        draw_strip(canvas, result, bars_left(canvas, result));
    canvas->y += 8;
}
