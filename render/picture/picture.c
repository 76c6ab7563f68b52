#include "render/picture/picture.h"

#include <math.h>

#include "render/picture/bars.h"
#include "render/picture/captions.h"
#include "render/picture/flame.h"
#include "render/picture/swatches.h"
#include "render/picture/timeline.h"

static const double shortest_main_panel = 110, tallest_main_panel = 400, other_threads_height = 120,
                    legend_height = 42;

/* A graph that is whole in this height has no use for more. */
static const double shallow_height = 230;

/* A startup thread with less than this of the application threads' weight hardly ran. */
static const double least_startup_share = 0.25;

/* The Java threads that hold findings; failing that, the startup thread, unless it hardly ran. */
static unsigned choose_main_roles(const struct scene *scene)
{
    const struct result *result = scene->result;
    unsigned roles = 0;
    for (size_t i = 0; i < pictured_findings(result); i++)
        if (result->findings.items[i].role <= ROLE_APP)
            roles |= 1U << result->findings.items[i].role;
    const double *shown = result_subject(result)->measures[result->measure].shown_roles;
    bool startup_ran = shown[ROLE_STARTUP] && shown[ROLE_STARTUP] >= least_startup_share * shown[ROLE_APP];
    return roles ? roles : 1U << (startup_ran ? ROLE_STARTUP : ROLE_APP);
}

static void choose_panels(const struct scene *scene, node_list *main, node_list *others)
{
    const struct node *nodes = scene->tree->nodes.items;
    if (scene->options->full || nodes[nodes[0].first_child].kind != NODE_ROLE) {
        if (scene_size(scene, 0) > 0)
            ARRAY_PUSH(*main, 0);
        return;
    }
    unsigned roles = choose_main_roles(scene);
    for (uint32_t node = nodes[0].first_child; node; node = nodes[node].next_sibling)
        if (scene_size(scene, node) > 0)
            ARRAY_PUSH(*(roles >> nodes[node].role & 1 ? main : others), node);
    if (!main->count) {
        *main = *others;
        *others = (node_list){0};
    }
}

static void draw_panels(struct canvas *canvas, const struct scene *scene, double least_height, double height)
{
    if (!result_has(scene->result, scene->result->measure))
        return;
    node_list main = {0}, others = {0};
    choose_panels(scene, &main, &others);
    if (height - legend_height - other_threads_height < shortest_main_panel)
        others.count = 0;
    struct painter painter;
    painter_init(&painter, scene);
    bool folded = false;
    struct canvas below = *canvas;
    below.shapes = (shape_list){0};
    below.y = 10;
    if (others.count) {
        draw_paragraph(&below, below.left, "The other threads, on their own scale",
                       (struct text_style){11, canvas->theme->muted, false}, 1);
        below.y += 2;
        folded |= draw_flame(&below, &painter, &others, 0, other_threads_height - below.y);
    }
    double least_main = least_height - below.y;
    if (main.count)
        folded |= draw_flame(
            canvas, &painter, &main, least_main,
            fmin(height - below.y - legend_height, fmax(tallest_main_panel, least_main + legend_height)));
    shapes_move(&canvas->shapes, &below.shapes, canvas->y);
    canvas->y += others.count ? below.y + 6 : 6;

    legend entries = {0};
    painter_add_legend(&painter, &entries);
    if (folded)
        legend_add(&entries, SHAPE_TEXT, 0, FOLDED_REMARK);
    if (scene->tree->form.jvm) {
        char *width = text_format("width: %s", result_noun(scene->result, scene->result->measure));
        legend_add(&entries, SHAPE_TEXT, 0, width);
        free(width);
    }
    draw_legend(canvas, canvas->left, &entries);
    free(main.items);
    free(others.items);
}

/* The height that the panels leave to all else: as much as their own, unless they are too shallow for that.
 */
static double height_beside_panels(struct canvas canvas, const struct scene *scene)
{
    const double most_height = (PICTURE_MOST_HEIGHT - legend_height) / 2;
    canvas.shapes = (shape_list){0};
    canvas.y = 0;
    draw_panels(&canvas, scene, 0, PICTURE_MOST_HEIGHT);
    picture_free(&(struct picture){.shapes = canvas.shapes});
    return canvas.y < shallow_height + legend_height
               ? PICTURE_MOST_HEIGHT - legend_height - canvas.y
               : fmin(MOST_ROW_STRETCH * (canvas.y - legend_height), most_height);
}

/* The header and the bars, trimmed until they and the footer take half of the picture at most. */
static void draw_above_panels(struct canvas *canvas, struct scene *scene, double footer_height)
{
    const double always_granted = 340; /* which spares most pictures a second layout */
    for (double top = canvas->y, granted = 0;; scene->trim++, canvas->y = top) {
        draw_header(canvas, scene);
        draw_bars(canvas, scene);
        double height = canvas->y + footer_height;
        if (scene->options->full || scene->trim == TRIM_OTHER_BARS || height <= always_granted)
            return;
        granted = granted ? granted : height_beside_panels(*canvas, scene);
        if (height <= granted)
            return;
        shapes_truncate(&canvas->shapes, 0);
    }
}

struct picture picture_lay_out(const struct result *result, const struct tree *tree,
                               const struct picture_options *options, struct fonts *fonts)
{
    struct scene scene;
    scene_init(&scene, result, tree, options);
    struct canvas canvas = {fonts, options->theme, .left = PICTURE_MARGIN,
                            .right = options->width - PICTURE_MARGIN};
    struct canvas footer = canvas;
    canvas.y = PICTURE_MARGIN - 4;
    draw_footer(&footer, &scene);
    double bottom = PICTURE_MOST_HEIGHT - footer.y - PICTURE_MARGIN;
    if (options->view == VIEW_TIMELINE) {
        draw_header(&canvas, &scene);
        draw_timeline(&canvas, &scene, bottom - canvas.y);
    } else {
        double footer_height = PICTURE_MOST_HEIGHT - bottom;
        draw_above_panels(&canvas, &scene, footer_height);
        draw_panels(&canvas, &scene, canvas.y + footer_height + legend_height / 2, bottom - canvas.y);
    }
    shapes_move(&canvas.shapes, &footer.shapes, canvas.y);
    scene_free(&scene);
    return (struct picture){
        options->width, ceil(canvas.y + footer.y + PICTURE_MARGIN - 6), options->theme->background,
        memory_copy_string(options->title ? options->title : result->headline), canvas.shapes};
}

struct picture picture_lay_out_part(const struct scene *scene, struct fonts *fonts, enum picture_part part)
{
    const struct picture_options *options = scene->options;
    struct canvas canvas = {fonts, options->theme, .right = options->width};
    if (part == PART_BARS)
        draw_bars(&canvas, scene);
    else
        draw_panels(&canvas, scene, 0, PICTURE_MOST_HEIGHT);
    return (struct picture){options->width, ceil(canvas.y), options->theme->background,
                            memory_copy_string(part == PART_BARS ? "Totals" : "Flame graph"), canvas.shapes};
}
