#include "render/picture/flame.h"

#include <math.h>

#include "diff/words/figures.h"
#include "render/picture/labels.h"
#include "render/picture/markers.h"
#include "render/picture/tooltip.h"

static const double box_gap = 1, gap_between_sides = 18;

/* The widths, in pixels, from which a box has room for a thing. */
static const double room_for_corners = 6, room_for_a_word = 36, room_for_pruned_count = 110,
                    room_for_marker_and_name = 130;

/* The gap after a thin box takes no more of it than this, so that the box still shows. */
static const double most_gap_share = 0.25;

/* Rows are drawn away from y = 0, and the panel is moved into place once its callouts show how tall it is. */
struct flame {
    struct canvas canvas;
    struct painter *painter;
    const struct scene *scene;
    struct panel panel;
    rect_list taken;
    ARRAY(struct callout) callouts;
    tooltip_list tooltips;
    int tall_rows; /* the rest hold no box wide enough for a label, so they are drawn low */
    bool folded;
    double stretch; /* of the rows */
};

static double flame_row_height(const struct scene *scene)
{
    const double one_line = 16, two_lines = 26;
    return scene->options->full ? one_line : two_lines;
}

static double row_offset(const struct flame *flame, int row)
{
    const double low_row_height = 9;
    int tall = row < flame->tall_rows ? row : flame->tall_rows;
    return tall * round(flame->stretch * flame_row_height(flame->scene)) +
           (row - tall) * round(flame->stretch * low_row_height);
}

static void count_tall_rows(struct flame *flame, double pixels_per_weight)
{
    ARRAY_EACH (box, flame->panel.boxes)
        if (!box->row || flame->scene->options->full || box->size * pixels_per_weight >= room_for_a_word ||
            scene_finding_at(flame->scene, box->first))
            flame->tall_rows = box->row + 1;
}

/* Each band is drawn from its start to the box's end, so that the last one rounds the corners. */
static uint32_t draw_bands(struct canvas *canvas, struct rect rect, const struct paint *paint)
{
    double radius = rect.width > room_for_corners ? CORNER_RADIUS : 0, start = 0;
    uint32_t under_label = paint->bands[0].color;
    for (int i = 0; i < paint->count; i++) {
        struct rect band = {rect.x + start, rect.y, rect.width - start, rect.height};
        if (i == 0 || band.width >= 1) {
            shapes_add(&canvas->shapes, SHAPE_FILL, band, radius, paint->bands[i].color);
            if (i > 0 && radius && band.width > 2 * radius)
                shapes_add(&canvas->shapes, SHAPE_FILL, (struct rect){band.x, band.y, radius, band.height}, 0,
                           paint->bands[i].color);
        }
        start += paint->bands[i].share * rect.width;
    }
    if (paint->outline != SHAPE_FILL && rect.width > 2 * OUTLINE_WIDTH) {
        double inset = OUTLINE_WIDTH / 2;
        struct rect inner = {rect.x + inset, rect.y + inset, rect.width - 2 * inset, rect.height - 2 * inset};
        shapes_add(&canvas->shapes, paint->outline, inner, radius, canvas->theme->ink);
    }
    return under_label;
}

/* A role or a thread is named with its weight, for as much as fits. */
static void draw_heading(struct flame *flame, const struct box *box, struct rect rect, int side, uint32_t ink)
{
    const double padding = 5;
    const struct tree *tree = flame->scene->tree;
    struct text name = {0}, weight = {0};
    if (flame->scene->result->measure == MEASURE_PATH && tree->nodes.items[box->first].kind == NODE_ROLE)
        text_put(&name, "path to Ready");
    else
        describe_node(&name, tree, box->first);
    struct text_style style = {11.5, ink, tree->nodes.items[box->first].kind != NODE_THREAD},
                      plain = {11.5, ink, false};
    size_t own_length = name.length;
    if (box->last != box->first && tree->nodes.items[box->first].role == ROLE_APP) {
        text_put(&name, ": ");
        describe_node(&name, tree, box->last);
    }
    double room = rect.width - 2 * padding, baseline = baseline_around(rect.y + rect.height / 2, style);
    if (text_width(&flame->canvas, name.data, style) > room)
        text_truncate(&name, own_length);
    if (text_width(&flame->canvas, name.data, style) > room &&
        tree->nodes.items[box->first].kind == NODE_ROLE)
        text_truncate(&name, strcspn(name.data, " "));
    describe_weight(&weight, flame->scene, box->first, side);
    if (text_width(&flame->canvas, name.data, style) <= room || room > room_for_a_word) {
        double used =
            draw_text_within(&flame->canvas, rect.x + padding, baseline, room, name.data, style) + 10;
        if (style.bold && used + text_width(&flame->canvas, weight.data, plain) <= room)
            draw_text(&flame->canvas, rect.x + padding + used, baseline, weight.data, plain);
    }
    free(name.data);
    free(weight.data);
}

/* In a side-by-side view, the side on which a finding is larger carries its marker. */
static struct rect mark_finding(struct flame *flame, const struct box *box, struct rect rect, int side)
{
    const struct scene *scene = flame->scene;
    int number = scene_finding_at(scene, box->first);
    if (!number ||
        (side != BOTH_SIDES && (scene->result->findings.items[number - 1].explained > 0) != (side == AFTER)))
        return rect;
    if (rect.width < room_for_marker_and_name || rect.height < MARKER_SIZE) {
        ARRAY_PUSH(flame->callouts, (struct callout){number, rect});
        return rect;
    }
    draw_marker(&flame->canvas, rect.x + 4, rect.y + rect.height / 2, number);
    rect.x += MARKER_SIZE + 4;
    rect.width -= MARKER_SIZE + 4;
    return rect;
}

static void draw_box(struct flame *flame, const struct box *box, double x, double width, int side)
{
    const struct scene *scene = flame->scene;
    double near = row_offset(flame, box->row), far = row_offset(flame, box->row + 1);
    struct rect rect = {x, scene->options->inverted ? near : -far,
                        width - fmin(box_gap, width * most_gap_share), far - near - box_gap};
    ARRAY_PUSH(flame->taken, rect);
    ARRAY_PUSH(flame->tooltips, (struct tooltip){box, flame->canvas.shapes.count, side});
    shapes_add(&flame->canvas.shapes, SHAPE_BOX_START, rect, 0, 0);
    struct paint paint = paint_box(flame->painter, box, side);
    uint32_t ink = ink_on(draw_bands(&flame->canvas, rect, &paint));
    rect = mark_finding(flame, box, rect, side);
    const struct node *named = &scene->tree->nodes.items[box->named];
    if (box->row < flame->tall_rows && named->kind == NODE_FRAME)
        draw_label(&flame->canvas, rect,
                   (struct label){tree_name(scene->tree, box->named),
                                  scene->tree->catalog->names.items[named->name].java, box->frames - 1},
                   ink);
    else if (box->row < flame->tall_rows)
        draw_heading(flame, box, rect, side, ink);
    shapes_add(&flame->canvas.shapes, SHAPE_BOX_END, rect, 0, 0);
    flame->folded |= box->frames > 1;
}

static double size_on_side(const struct flame *flame, const struct box *box, int side)
{
    return side == BOTH_SIDES ? box->size : scene_weight(flame->scene, box->first, side);
}

/* Left blank, a wide stretch of narrow callees would read as their caller's own time. */
static void draw_pruned(struct flame *flame, const struct box *caller, double x, double width)
{
    if (width < room_for_pruned_count || flame->scene->options->full)
        return;
    double near = row_offset(flame, caller->row + 1), height = flame_row_height(flame->scene) - box_gap;
    struct rect rect = {x, flame->scene->options->inverted ? near : -near - height - box_gap, width - box_gap,
                        height};
    struct text_style style = {10.5, flame->canvas.theme->muted, false};
    char *words = text_format("%s %s", counted(caller->pruned, "frame").text,
                              caller->is_forced ? "left out" : "too narrow");
    ARRAY_PUSH(flame->taken, rect);
    ARRAY_PUSH(flame->canvas.shapes, (struct shape){SHAPE_BOX_START, rect, .text = words});
    shapes_add(&flame->canvas.shapes, SHAPE_OUTLINE,
               (struct rect){rect.x + 0.5, rect.y + 0.5, rect.width - 1, rect.height - 1}, CORNER_RADIUS,
               flame->canvas.theme->neutral);
    draw_text_within(&flame->canvas, x + 4, baseline_around(rect.y + height / 2, style), rect.width - 8,
                     words, style);
    shapes_add(&flame->canvas.shapes, SHAPE_BOX_END, rect, 0, 0);
}

static void draw_side(struct flame *flame, int side, double left, double pixels_per_weight)
{
    const struct box *boxes = flame->panel.boxes.items;
    count_tall_rows(flame, pixels_per_weight);
    double *lefts = memory_zeroed(flame->panel.boxes.count, sizeof *lefts);
    for (uint32_t i = 0; i < flame->panel.boxes.count; i++) {
        double width = size_on_side(flame, &boxes[i], side) * pixels_per_weight;
        if (i < flame->panel.roots) {
            lefts[i] = left;
            left += width;
        }
        double next = lefts[i];
        for (uint32_t child = boxes[i].first_child; child < boxes[i].first_child + boxes[i].children;
             child++) {
            lefts[child] = next;
            next += size_on_side(flame, &boxes[child], side) * pixels_per_weight;
        }
        if (width >= FAINTEST_WIDTH || (width > 0 && flame->scene->leads_to_finding[boxes[i].first]))
            draw_box(flame, &boxes[i], lefts[i], width, side);
        const double *pruned = boxes[i].pruned_weights;
        double pruned_size = side == BOTH_SIDES ? fmax(pruned[BEFORE], pruned[AFTER]) : pruned[side];
        draw_pruned(flame, &boxes[i], next, fmin(pruned_size * pixels_per_weight, lefts[i] + width - next));
    }
    free(lefts);
}

/* Each side is captioned under its own left edge. */
static void draw_sides_apart(struct flame *flame, const double *totals, double pixels_per_weight)
{
    struct canvas *canvas = &flame->canvas;
    struct text_style style = {11, canvas->theme->muted, false};
    double lefts[] = {canvas->left, canvas->left + totals[BEFORE] * pixels_per_weight + gap_between_sides};
    double top = flame->scene->options->inverted ? -16 : 0;
    for (int side = BEFORE; side <= AFTER; side++) {
        draw_side(flame, side, lefts[side], pixels_per_weight);
        char *caption = text_format("%s: %s", side_name(side), flame->scene->result->sides[side].label);
        double room = (side == BEFORE ? lefts[AFTER] : canvas->right) - lefts[side];
        if (text_width(canvas, caption, style) > room)
            caption[strcspn(caption, ":")] = '\0';
        draw_text_within(canvas, lefts[side], top + 12, room, caption, style);
        free(caption);
    }
    ARRAY_PUSH(flame->taken, (struct rect){canvas->left, top, 0, 15});
}

static struct rect draw_panel(struct flame *flame, const node_list *roots, int rows)
{
    const struct scene *scene = flame->scene;
    double width = flame->canvas.right - flame->canvas.left + box_gap, totals[MAX_SIDES] = {0}, larger = 0;
    ARRAY_EACH (root, *roots) {
        totals[BEFORE] += scene_weight(scene, *root, BEFORE);
        totals[AFTER] += scene_weight(scene, *root, AFTER);
        larger += scene_size(scene, *root);
    }
    if (scene->result->is_diff && scene->options->view == VIEW_SIDE_BY_SIDE) {
        double pixels_per_weight = (width - gap_between_sides) / (totals[BEFORE] + totals[AFTER]);
        flame->panel = fold_panel(scene, roots, larger * pixels_per_weight, rows);
        draw_sides_apart(flame, totals, pixels_per_weight);
    } else {
        flame->panel = fold_panel(scene, roots, width, rows);
        draw_side(flame, scene->result->is_diff ? BOTH_SIDES : BEFORE, flame->canvas.left,
                  width / flame->panel.size);
    }
    ARRAY_EACH (callout, flame->callouts)
        draw_callout(&flame->canvas, scene, *callout, &flame->taken);
    double top = 0, bottom = 0;
    ARRAY_EACH (rect, flame->taken) {
        top = fmin(top, rect->y);
        bottom = fmax(bottom, rect->y + rect->height);
    }
    return (struct rect){0, top, 0, bottom - top};
}

static void flame_free(struct flame *flame)
{
    free(flame->panel.boxes.items);
    free(flame->taken.items);
    free(flame->tooltips.items);
    free(flame->callouts.items);
}

bool draw_flame(struct canvas *canvas, struct painter *painter, const node_list *roots, double least_height,
                double most_height)
{
    enum { LEAST_ROWS = 3 };            /* a role, a caller and its callee */
    const double hoped_for_rows = 1.25; /* for each tall one that fits, since the top rows are mostly low */
    const struct scene *scene = painter->scene;
    /* Only drawing shows what callouts take and low rows save, so give up rows until all fits. */
    int tall_rows = (int)(most_height / flame_row_height(scene));
    double stretch = 1;
    for (int rows = tall_rows > LEAST_ROWS ? (int)(tall_rows * hoped_for_rows) : LEAST_ROWS;;) {
        struct flame flame = {.canvas = *canvas, .painter = painter, .scene = scene, .stretch = stretch};
        size_t first = canvas->shapes.count;
        uint64_t used = painter->used;
        struct rect extent = draw_panel(&flame, roots, rows);
        canvas->shapes = flame.canvas.shapes;
        double step = 1 / flame_row_height(scene);
        bool is_tall = extent.height > most_height && rows > LEAST_ROWS && stretch == 1,
             is_low = extent.height < least_height && extent.height + rows <= most_height &&
                      stretch < MOST_ROW_STRETCH && extent.height > least_height / 2;
        if (scene->options->full || !(is_tall || is_low)) {
            if (!scene->options->without_tooltips)
                fill_tooltips(scene, &flame.tooltips, &canvas->shapes);
            shapes_lower(&canvas->shapes, first, canvas->y - extent.y);
            canvas->y += extent.height;
            flame_free(&flame);
            return flame.folded;
        }
        if (is_tall)
            rows--;
        else
            stretch += step;
        painter->used = used;
        shapes_truncate(&canvas->shapes, first);
        flame_free(&flame);
    }
}
