#include "render/picture/strip.h"

#include <math.h>

#include "diff/words/figures.h"

static const double pause_height = 3, load_height = 25, tier_height = 7, gap = 1.5, scale_width = 34;

struct strip {
    struct canvas *canvas;
    const struct result *result;
    double left, slice_width;
    size_t slices;
    double full_load; /* that fills the height */
    bool has_tiers;
    legend entries;
};

static double sum_of(const double *weights, int count)
{
    double sum = 0;
    for (int i = 0; i < count; i++)
        sum += weights[i];
    return sum;
}

/* Stack the weights from the bottom of the rectangle up; `full` would reach its top. */
static void draw_column(struct canvas *canvas, struct rect rect, const double *weights,
                        const uint32_t *colors, int count, double full)
{
    double y = rect.y + rect.height;
    for (int i = 0; i < count && full; i++) {
        double height = fmin(rect.height * weights[i] / full, y - rect.y);
        y -= height;
        if (height > 0)
            shapes_add(&canvas->shapes, SHAPE_FILL, (struct rect){rect.x, y, rect.width, height}, 0,
                       colors[i]);
    }
}

static bool counts_cpus(const struct tree *tree, const struct timeline *timeline)
{
    return timeline->measure == MEASURE_CPU && tree->form.profiler->sees_jvm_threads;
}

static char *describe_slice(const struct tree *tree, const struct timeline *timeline, size_t index)
{
    const struct slice *slice = &timeline->slices[index];
    struct text text = {0};
    text_printf(&text, "%g s to %g s of the recording", timeline_time_ms(timeline, index) / 1000,
                timeline_time_ms(timeline, index + 1) / 1000);
    for (enum role role = 0; role < ROLE_COUNT; role++)
        if (slice->roles[role])
            text_printf(&text, "\n%s: %.2f %s", role_terms[role].label, slice_load(slice, slice->roles[role]),
                        counts_cpus(tree, timeline) ? "CPUs" : "threads");
    for (enum tier tier = 0; tier < TIER_COUNT; tier++)
        if (slice->tiers[tier])
            text_printf(&text, "\n%s: %s of Java samples", tier_terms[tier].label,
                        percent(slice->tiers[tier], sum_of(slice->tiers, TIER_COUNT)).text);
    if (slice->paused_ms)
        text_printf(&text, "\npaused for GC: %s of the time",
                    percent(slice->paused_ms, slice->recorded_ms).text);
    return text.data;
}

static void draw_slice(struct strip *strip, const struct timeline *timeline, size_t index, double height)
{
    struct canvas *canvas = strip->canvas;
    const struct slice *slice = &timeline->slices[index];
    struct rect rect = {strip->left + (double)index * strip->slice_width, canvas->y,
                        strip->slice_width - fmin(1, strip->slice_width / 8), height};
    ARRAY_PUSH(canvas->shapes, (struct shape){SHAPE_BOX_START, rect,
                                              .text = describe_slice(strip->result->tree, timeline, index)});
    if (slice->paused_ms) {
        double width = fmin(fmax(rect.width * slice_load(slice, slice->paused_ms), 2), rect.width);
        shapes_add(&canvas->shapes, SHAPE_FILL,
                   (struct rect){rect.x + (rect.width - width) / 2, rect.y, width, pause_height}, 0,
                   canvas->theme->ink);
        legend_add(&strip->entries, SHAPE_FILL, canvas->theme->ink, "GC pause");
    }
    struct rect load = {rect.x, rect.y + pause_height + gap, rect.width, load_height};
    shapes_add(&canvas->shapes, SHAPE_FILL, load, 0,
               blend(canvas->theme->background, canvas->theme->rule, 0.35));
    draw_column(canvas, load, slice->roles, canvas->theme->roles, ROLE_COUNT,
                strip->full_load * slice->recorded_ms);
    if (strip->has_tiers)
        draw_column(canvas, (struct rect){rect.x, load.y + load_height + gap, rect.width, tier_height},
                    slice->tiers, canvas->theme->types, TIER_COUNT, sum_of(slice->tiers, TIER_COUNT));
    shapes_add(&canvas->shapes, SHAPE_BOX_END, rect, 0, 0);
}

static void mark_settling(struct strip *strip, const struct timeline *timeline, double height)
{
    struct canvas *canvas = strip->canvas;
    size_t index = timeline_jit_settles(timeline);
    if (!index)
        return;
    struct text_style style = {10, canvas->theme->ink, false};
    double x = strip->left + (double)index * strip->slice_width,
           baseline = canvas->y + pause_height + gap + style.size;
    shapes_add(&canvas->shapes, SHAPE_FILL, (struct rect){x - 1, canvas->y, 1, height}, 0, style.color);
    char *label = text_format("JIT settles at %s", amount(timeline_time_ms(timeline, index), UNIT_MS).text);
    if (text_width(canvas, label, style) + 4 < (double)(strip->slices - index) * strip->slice_width)
        draw_text(canvas, x + 3, baseline, label, style);
    else
        legend_add(&strip->entries, SHAPE_TEXT, 0, label);
    free(label);
}

static void draw_side(struct strip *strip, int side)
{
    struct canvas *canvas = strip->canvas;
    const struct timeline *timeline = &strip->result->tree->timelines[side];
    struct text_style muted = {11, canvas->theme->muted, false}, small = {10, muted.color, false};
    double top = canvas->y + pause_height + gap, right = canvas->right - scale_width + 5;
    double height = pause_height + gap + load_height + (strip->has_tiers ? gap + tier_height : 0);
    if (strip->result->is_diff)
        draw_text_right(canvas, strip->left - 6, baseline_around(top + load_height / 2, muted),
                        side_name(side), muted);
    for (size_t i = 0; i < timeline->count; i++)
        draw_slice(strip, timeline, i, height);
    mark_settling(strip, timeline, height);
    shapes_add(&canvas->shapes, SHAPE_FILL, (struct rect){right - 4, top, 1, load_height}, 0, small.color);
    for (int end = 0; end <= 1; end++) {
        shapes_add(&canvas->shapes, SHAPE_FILL, (struct rect){right - 4, top + end * (load_height - 1), 3, 1},
                   0, small.color);
        draw_text(canvas, right + 1, end ? top + load_height - 2 : top + 7,
                  plain_number(end ? 0 : strip->full_load).text, small);
    }
    if (strip->has_tiers)
        draw_text(canvas, right + 1, canvas->y + height, "tiers", small);
    canvas->y += height + 3;
}

static void draw_axis(struct strip *strip, const struct timeline *timeline)
{
    struct canvas *canvas = strip->canvas;
    struct text_style style = {10, canvas->theme->muted, false};
    const double room_for_a_time = 60;
    enum { SLICES_A_TICK = 5 };
    size_t step = strip->slice_width * SLICES_A_TICK < room_for_a_time ? 2 * SLICES_A_TICK : SLICES_A_TICK;
    for (size_t i = 0; i <= strip->slices; i += step) {
        double x = strip->left + (double)i * strip->slice_width;
        shapes_add(&canvas->shapes, SHAPE_FILL, (struct rect){x, canvas->y - 1, 1, 9}, 0,
                   canvas->theme->rule);
        char *label = text_format("%g s", round(timeline_time_ms(timeline, i)) / 1000);
        if (text_width(canvas, label, style) <=
            fmin((double)step * strip->slice_width, canvas->right - x) - 3)
            draw_text(canvas, x + 3, canvas->y + 8, label, style);
        free(label);
    }
    canvas->y += 12;
}

/* Samples bunch at the edges of slices, so a load a little over a whole number gets no taller scale. */
static double choose_full_load(const struct tree *tree)
{
    const double bunching = 0.25;
    double most = 0;
    for (int side = 0; side < tree->sides; side++) {
        const struct timeline *timeline = &tree->timelines[side];
        for (const struct slice *slice = timeline->slices; slice < timeline->slices + timeline->count;
             slice++)
            most =
                fmax(most, sum_of(slice->roles, ROLE_COUNT) / fmax(slice->recorded_ms, timeline->slice_ms));
    }
    return fmax(ceil(most - bunching), 1);
}

void draw_strip(struct canvas *canvas, const struct result *result, double left)
{
    const struct timeline *timelines = result->tree->timelines;
    size_t slices =
        timelines[BEFORE].count > timelines[AFTER].count ? timelines[BEFORE].count : timelines[AFTER].count;
    if (!slices || !measure_is_thread_time(result->measure))
        return;
    struct strip strip = {canvas,
                          result,
                          left,
                          (canvas->right - scale_width - left) / (double)slices,
                          slices,
                          choose_full_load(result->tree),
                          result->tree->form.tiers};
    struct text_style strong = {11.5, canvas->theme->ink, true};
    canvas->y += 5;
    draw_text(canvas, canvas->left, canvas->y + 15, "Over time", strong);
    draw_text_within(canvas, canvas->left, canvas->y + 28, 64,
                     counts_cpus(result->tree, &timelines[!timelines->count]) ? "CPUs in use"
                                                                              : "busy threads",
                     (struct text_style){10, canvas->theme->muted, false});
    for (int side = 0; side < result->tree->sides; side++)
        if (timelines[side].count)
            draw_side(&strip, side);
    draw_axis(&strip, timelines);
    if (strip.entries.count)
        draw_legend(canvas, left, &strip.entries);
}
