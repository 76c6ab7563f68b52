#include "render/picture/timeline.h"

#include <math.h>

#include "diff/words/figures.h"
#include "render/picture/labels.h"
#include "render/picture/markers.h"
#include "render/picture/swatches.h"
#include "render/picture/time_chart.h"
#include "render/timeline/finding_times.h"
#include "render/timeline/looks.h"

static const double name_width = 112, lane_height = 10, lane_pitch = 14, path_width = 2, phase_height = 16,
                    join_height = 26, caption_height = 17, legend_height = 40;
enum { FEWEST_CHART_ROWS = 4, MOST_CHART_ROWS = 24 };

struct plotter {
    struct canvas *canvas;
    const struct result *result;
    struct courses courses;
    phase_list phases;
    struct time_scale scale;
    struct text_style muted;
    legend entries;
};

static void fill_time(struct plotter *plotter, double from_ms, double to_ms, double top, double height,
                      uint32_t color)
{
    double x = time_scale_x(plotter->scale, from_ms);
    shapes_add(&plotter->canvas->shapes, SHAPE_FILL,
               (struct rect){x, top, fmax(time_scale_x(plotter->scale, to_ms) - x, 1), height}, 0, color);
}

static void draw_axis(struct plotter *plotter)
{
    const double room_for_a_time = 60;
    struct canvas *canvas = plotter->canvas;
    struct time_scale scale = plotter->scale;
    double step_ms = round_time_up(scale.span_ms * room_for_a_time / scale.width);
    for (long tick = lround(ceil(scale.from_ms / step_ms)); (double)tick * step_ms <= plotter->courses.to_ms;
         tick++) {
        double time_ms = (double)tick * step_ms, x = time_scale_x(scale, time_ms);
        fill_time(plotter, time_ms, time_ms, canvas->y, 12, canvas->theme->rule);
        char *label = text_format("%g s", time_ms / 1000);
        if (x + 3 + text_width(canvas, label, plotter->muted) <= canvas->right)
            draw_text(canvas, x + 3, canvas->y + 9, label, plotter->muted);
        free(label);
    }
    canvas->y += 14;
}

/* The height that each state has in a pixel column of a lane. */
struct levels {
    double of[STATE_IDLE];
};

static struct levels *measure_levels(struct time_scale scale, const struct moment *moments, size_t first,
                                     size_t end)
{
    struct levels *columns = memory_zeroed((size_t)scale.width, sizeof *columns);
    for (size_t i = first; i < end; i++) {
        const struct moment *moment = &moments[i];
        double from = fmax(time_scale_x(scale, moment->start_ms) - scale.left, 0),
               to = fmin(time_scale_x(scale, moment->start_ms + moment->length_ms) - scale.left, scale.width);
        for (size_t at = (size_t)from; (double)at < to && moment->state != STATE_IDLE; at++)
            columns[at].of[moment->state] += (fmin(to, (double)at + 1) - fmax(from, (double)at)) *
                                             lane_height * moment->weight_ms / moment->length_ms;
    }
    return columns;
}

/* In whole pixels, so that neighbours merge; but a brief burst still shows. */
static double height_up_to(const struct levels *levels, enum state last)
{
    const double faintest = 0.2;
    double height = 0;
    for (enum state state = 0; state <= last; state++)
        height += levels->of[state];
    return fmin(ceil(height - faintest), lane_height);
}

static struct levels *measure_track(struct time_scale scale, const struct course *course, struct track track)
{
    return measure_levels(scale, course->moments[track.measure].items, track.first, track.end);
}

/* Where the path is on a lane it knows better: a wait there is not idleness. */
static struct levels *measure_lane(struct time_scale scale, const struct course *course, size_t lane)
{
    struct levels *columns = measure_track(scale, course, course->lanes.items[lane].track);
    struct levels *path =
        course->lanes.items[lane].on_path ? measure_track(scale, course, course->lead) : NULL;
    ARRAY_EACH (leg, course->legs) {
        double end = fmin(round(time_scale_x(scale, leg->to_ms) - scale.left), scale.width);
        for (size_t at = (size_t)round(time_scale_x(scale, leg->from_ms) - scale.left);
             path && leg->lane == lane && (double)at < end; at++)
            columns[at] = path[at];
    }
    free(path);
    return columns;
}

static void draw_track(struct plotter *plotter, int side, size_t lane)
{
    struct canvas *canvas = plotter->canvas;
    const struct course *course = &plotter->courses.of[side];
    struct levels *columns = measure_lane(plotter->scale, course, lane);
    size_t count = (size_t)plotter->scale.width;
    fill_time(plotter, course->from_ms, course->to_ms, canvas->y, lane_height,
              lane_color(canvas->theme, STATE_IDLE));
    for (enum state state = STATE_IDLE; state-- > 0;) {
        double in_state = 0;
        for (size_t first = 0, end = 0; first < count; first = end) {
            double height = height_up_to(&columns[first], state), in_stretch = 0;
            for (; end < count && height_up_to(&columns[end], state) == height; end++)
                in_stretch += columns[end].of[state];
            if (height > 0 && in_stretch > 0)
                shapes_add(&canvas->shapes, SHAPE_FILL,
                           (struct rect){plotter->scale.left + (double)first,
                                         canvas->y + lane_height - height, (double)(end - first), height},
                           0, lane_color(canvas->theme, state));
            in_state += in_stretch;
        }
        if (in_state > 0)
            legend_add(&plotter->entries, SHAPE_FILL, lane_color(canvas->theme, state),
                       lane_state_label(plotter->result, &plotter->courses, state));
    }
    free(columns);
}

/* Under the lane that it is on, and straight across to the next. */
static void draw_path(struct plotter *plotter, const struct course *course, double top)
{
    double last_y = 0;
    ARRAY_EACH (leg, course->legs) {
        double y = top + fmin((double)leg->lane, (double)course->open_lanes) * lane_pitch + lane_height + 0.5;
        fill_time(plotter, leg->from_ms, leg->to_ms, y, path_width, plotter->canvas->theme->ink);
        if (leg != course->legs.items)
            fill_time(plotter, leg->from_ms, leg->from_ms, fmin(y, last_y), fabs(y - last_y) + path_width,
                      plotter->canvas->theme->ink);
        last_y = y;
    }
    if (course->legs.count)
        legend_add(&plotter->entries, SHAPE_FILL, plotter->canvas->theme->ink, PATH_LINE_LABEL);
}

static void draw_name(struct plotter *plotter, const char *name, double height)
{
    struct canvas *canvas = plotter->canvas;
    draw_text_within(canvas, canvas->left, baseline_around(canvas->y + height / 2, plotter->muted),
                     name_width - 6, name, plotter->muted);
}

static void draw_caption(struct plotter *plotter, int side)
{
    struct canvas *canvas = plotter->canvas;
    const struct course *course = &plotter->courses.of[side];
    struct text_style strong = {11.5, canvas->theme->ink, true};
    double baseline = baseline_around(canvas->y + caption_height / 2, strong);
    char *caption = word_course(plotter->result, course, side), *end = word_course_end(course);
    double free_x = canvas->left + draw_text(canvas, canvas->left, baseline, caption, strong) + 12;
    if (course->runs)
        draw_text_right(
            canvas,
            fmax(time_scale_x(plotter->scale, course->to_ms) - 3, free_x + text_width(canvas, end, strong)),
            baseline, end, strong);
    free(caption);
    free(end);
    canvas->y += caption_height;
}

/* A lane that shows when it ran, under the side on which it is larger. */
static void draw_finding(struct plotter *plotter, int side, size_t index)
{
    struct canvas *canvas = plotter->canvas;
    const struct finding *finding = &plotter->result->findings.items[index];
    const struct course *course = &plotter->courses.of[side];
    moment_list moments = finding_moments(plotter->result->tree, &plotter->courses, side, finding);
    struct levels *columns = measure_levels(plotter->scale, moments.items, 0, moments.count);
    size_t count = (size_t)plotter->scale.width;
    double middle = canvas->y + MARKER_SIZE / 2, foot = middle + lane_height / 2;
    draw_marker(canvas, plotter->scale.left - MARKER_SIZE - 4, middle, (int)index + 1);
    draw_text_within(canvas, canvas->left, baseline_around(middle, plotter->muted), name_width, "finding",
                     plotter->muted);
    fill_time(plotter, course->from_ms, course->to_ms, foot - lane_height, lane_height,
              lane_color(canvas->theme, STATE_IDLE));
    for (size_t first = 0, end = 0; first < count; first = end) {
        double height = height_up_to(&columns[first], STATE_WAITING);
        while (end < count && height_up_to(&columns[end], STATE_WAITING) == height)
            end++;
        if (height > 0)
            shapes_add(&canvas->shapes, SHAPE_FILL,
                       (struct rect){plotter->scale.left + (double)first, foot - height,
                                     (double)(end - first), height},
                       0, (side == AFTER ? canvas->theme->grew : canvas->theme->shrank).strong);
    }
    canvas->y += MARKER_SIZE + 1;
    free(columns);
    free(moments.items);
}

static void draw_lanes(struct plotter *plotter, int side)
{
    struct canvas *canvas = plotter->canvas;
    const struct course *course = &plotter->courses.of[side];
    draw_caption(plotter, side);
    if (!course->runs)
        return;
    double top = canvas->y;
    for (size_t i = 0; i < course->open_lanes; i++, canvas->y += lane_pitch) {
        draw_name(plotter, course->lanes.items[i].name, lane_height);
        draw_track(plotter, side, i);
    }
    if (course->lanes.count > course->open_lanes) {
        draw_name(plotter, counted((double)(course->lanes.count - course->open_lanes), "quieter thread").text,
                  lane_height);
        canvas->y += lane_pitch;
    }
    ARRAY_EACH (pause, course->pauses) {
        fill_time(plotter, pause->time_ms, pause->time_ms + pause->length_ms, top - 3, 3,
                  lane_color(canvas->theme, STATE_PAUSED));
        legend_add(&plotter->entries, SHAPE_FILL, lane_color(canvas->theme, STATE_PAUSED),
                   lane_state_label(plotter->result, &plotter->courses, STATE_PAUSED));
    }
    draw_path(plotter, course, top);
    for (size_t i = 0; i < pictured_findings(plotter->result); i++) {
        const struct finding *finding = &plotter->result->findings.items[i];
        if (finding->measure < TIMED_MEASURES && (finding->explained > 0) == (side == AFTER))
            draw_finding(plotter, side, i);
    }
    fill_time(plotter, course->to_ms, course->to_ms, top - caption_height + 2,
              canvas->y - top + caption_height - 2, canvas->theme->ink);
}

static void draw_phases(struct plotter *plotter, int side)
{
    struct canvas *canvas = plotter->canvas;
    const struct tree *tree = plotter->result->tree;
    draw_name(plotter, "phases", phase_height);
    ARRAY_EACH (phase, plotter->phases) {
        double x = time_scale_x(plotter->scale, phase->from_ms[side]),
               length_ms = phase->to_ms[side] - phase->from_ms[side];
        struct rect rect = {x, canvas->y, time_scale_x(plotter->scale, phase->to_ms[side]) - x - 1,
                            phase_height};
        if (rect.width <= 0)
            continue;
        struct phase_look look = phase_look(canvas->theme, phase);
        struct label label = {tree_name(tree, phase->node),
                              tree->catalog->names.items[tree->nodes.items[phase->node].name].java};
        ARRAY_PUSH(canvas->shapes, (struct shape){SHAPE_BOX_START, rect,
                                                  .text = text_format("%s\n%s", label.name,
                                                                      amount(length_ms, UNIT_MS).text)});
        shapes_add(&canvas->shapes, SHAPE_FILL, rect, 0, look.color);
        draw_label(canvas, rect, label, ink_on(look.color));
        shapes_add(&canvas->shapes, SHAPE_BOX_END, rect, 0, 0);
        if (phase->change)
            legend_add(&plotter->entries, SHAPE_FILL, look.color, look.meaning);
    }
    canvas->y += phase_height;
}

static void draw_joins(struct plotter *plotter)
{
    struct canvas *canvas = plotter->canvas;
    ARRAY_EACH (phase, plotter->phases) {
        double x[MAX_SIDES], widths[MAX_SIDES];
        for (int side = 0; side < MAX_SIDES; side++) {
            x[side] = time_scale_x(plotter->scale, phase->from_ms[side]);
            widths[side] = fmax(time_scale_x(plotter->scale, phase->to_ms[side]) - x[side] - 1, 0);
        }
        ARRAY_PUSH(canvas->shapes, (struct shape){SHAPE_JOIN,
                                                  {x[BEFORE], canvas->y, widths[BEFORE], join_height},
                                                  .color = phase_look(canvas->theme, phase).join,
                                                  .foot_x = (float)x[AFTER],
                                                  .foot_width = (float)widths[AFTER]});
    }
    canvas->y += join_height;
}

static void draw_charts(struct plotter *plotter, const struct scene *scene, double bottom)
{
    const double gap = 8;
    struct canvas *canvas = plotter->canvas;
    int sides = !!plotter->courses.of[BEFORE].runs + !!plotter->courses.of[AFTER].runs;
    double rows = ((bottom - canvas->y) / sides - gap) / CHART_ROW_HEIGHT;
    struct time_chart chart = {
        scene, &plotter->courses, plotter->scale,
        scene->options->full ? INT32_MAX : (int)fmin(fmax(rows, FEWEST_CHART_ROWS), MOST_CHART_ROWS)};
    for (int side = 0; side < MAX_SIDES; side++) {
        const struct course *course = &plotter->courses.of[side];
        if (!course->lanes.count)
            continue;
        canvas->y += gap;
        char *name = text_format("%s%s%s", plotter->result->is_diff ? side_name(side) : "",
                                 plotter->result->is_diff ? ": " : "",
                                 course->legs.count ? "the path" : course->lanes.items->name);
        draw_name(plotter, name, CHART_ROW_HEIGHT);
        free(name);
        draw_time_chart(canvas, &chart, side);
    }
    legend entries = {0};
    for (enum frame_type type = 0; type < FRAME_TYPE_COUNT; type++)
        if (chart.used_types >> type & 1 && scene->tree->form.jvm)
            legend_add(&entries, SHAPE_FILL, canvas->theme->types[type], frame_type_terms[type].label);
    if (chart.folded)
        legend_add(&entries, SHAPE_TEXT, 0, FOLDED_REMARK);
    canvas->y += 4;
    draw_legend(canvas, plotter->scale.left, &entries);
}

void draw_timeline(struct canvas *canvas, const struct scene *scene, double height)
{
    const struct result *result = scene->result;
    double bottom = canvas->y + height - legend_height, left = canvas->left + name_width;
    struct plotter plotter = {canvas, result, courses_make(result->tree),
                              .muted = {10.5, canvas->theme->muted, false}};
    const struct courses *courses = &plotter.courses;
    plotter.phases = phases_find(result, courses);
    plotter.scale = (struct time_scale){left, floor(canvas->right - left - 1), courses->from_ms,
                                        courses->to_ms - courses->from_ms};
    draw_axis(&plotter);
    draw_lanes(&plotter, BEFORE);
    if (courses->of[BEFORE].runs)
        draw_phases(&plotter, BEFORE);
    if (courses->of[BEFORE].runs && courses->of[AFTER].runs)
        draw_joins(&plotter);
    if (courses->of[AFTER].runs)
        draw_phases(&plotter, AFTER);
    if (result->is_diff)
        draw_lanes(&plotter, AFTER);
    canvas->y += 4;
    draw_legend(canvas, left, &plotter.entries);
    draw_charts(&plotter, scene, bottom);
    free(plotter.phases.items);
    courses_free(&plotter.courses);
}
