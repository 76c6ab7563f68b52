#include "render/picture/time_chart.h"

#include <math.h>

#include "diff/words/figures.h"
#include "render/picture/fold.h"
#include "render/picture/labels.h"
#include "render/picture/markers.h"

/* In pixels. A box shows from the first; beside a chain, one of the second is worth a row of its own. */
enum { NARROWEST_BOX = 3, NARROWEST_BRANCH = 24, NARROWEST_MARKED = 60 };

/* A pixel column shows the stack at its middle. */
struct column_stack {
    size_t first, depth; /* in the drawer's steps, thread first */
};

/* Neighbouring columns that have one node at a depth. */
struct stretch {
    size_t first, end, depth;
    int row;
};

typedef ARRAY(struct stretch) stretch_list;

struct drawer {
    struct canvas *canvas;
    struct time_chart *chart;
    const struct tree *tree;
    struct column_stack *columns;
    ARRAY(struct step) steps;
};

static void sample_columns(struct drawer *drawer, const struct course *course, size_t count)
{
    const struct step *steps = drawer->chart->courses->steps.all.items;
    struct time_scale scale = drawer->chart->scale;
    uint32_t *leaves = memory_zeroed(count, sizeof *leaves);
    uint32_t leaf = 0;
    for (size_t i = course->lead.first; i < course->lead.end; i++) {
        const struct moment *moment = course_moment(course, course->lead, i);
        leaf = moment->strays ? leaf : moment->step;
        double end = fmin(round(time_scale_x(scale, moment->start_ms + moment->length_ms) - scale.left),
                          (double)count);
        for (size_t at = (size_t)fmax(round(time_scale_x(scale, moment->start_ms) - scale.left), 0);
             (double)at < end; at++)
            leaves[at] = leaf;
    }
    for (size_t at = 0; at < count; at++) {
        struct column_stack column = {drawer->steps.count};
        for (uint32_t step = leaves[at]; step; step = steps[step].parent)
            column.depth++;
        ARRAY_RESERVE(drawer->steps, column.first + column.depth + 1);
        size_t place = drawer->steps.count += column.depth;
        for (uint32_t step = leaves[at]; step; step = steps[step].parent)
            drawer->steps.items[--place] = steps[step];
        drawer->columns[at] = column;
    }
    free(leaves);
}

/* Of node 0 where the stack is not that deep. */
static struct step step_at(const struct drawer *drawer, size_t column, size_t depth)
{
    struct column_stack stack = drawer->columns[column];
    return depth < stack.depth ? drawer->steps.items[stack.first + depth] : (struct step){0};
}

static void add_callees(const struct drawer *drawer, struct stretch caller, stretch_list *callees)
{
    size_t depth = caller.depth + 1;
    for (size_t first = caller.first, end = first; first < caller.end; first = end) {
        uint32_t node = step_at(drawer, first, depth).node;
        while (end < caller.end && step_at(drawer, end, depth).node == node)
            end++;
        if (node && end - first >= NARROWEST_BOX)
            ARRAY_PUSH(*callees, (struct stretch){first, end, depth, caller.row + 1});
    }
}

static uint32_t node_of(const struct drawer *drawer, struct stretch stretch)
{
    return step_at(drawer, stretch.first, stretch.depth).node;
}

/* Findings are anchored in the scene's tree, which may be another view. */
static int finding_at(const struct drawer *drawer, struct stretch stretch)
{
    const struct scene *scene = drawer->chart->scene;
    return scene->tree == drawer->tree ? scene_finding_at(scene, node_of(drawer, stretch)) : 0;
}

static bool stands_alone(const struct drawer *drawer, struct stretch stretch)
{
    return finding_at(drawer, stretch) ||
           drawer->tree->catalog->names.items[drawer->tree->nodes.items[node_of(drawer, stretch)].name]
               .awaited;
}

/* The callee that continues a box's chain, or NULL. */
static const struct stretch *heir_of(const struct drawer *drawer, struct stretch box,
                                     const stretch_list *pending, size_t first_callee)
{
    const struct stretch *heir = NULL;
    for (size_t i = first_callee; i < pending->count; i++) {
        const struct stretch *callee = &pending->items[i];
        if ((double)(callee->end - callee->first) >= FOLD_SHARE * (double)(box.end - box.first))
            heir = callee;
        else if (callee->end - callee->first >= NARROWEST_BRANCH)
            return NULL;
    }
    return heir && !stands_alone(drawer, box) && !stands_alone(drawer, *heir) &&
                   !drawer->chart->scene->options->full
               ? heir
               : NULL;
}

static void draw_box(struct drawer *drawer, struct stretch box, struct stretch named, unsigned more_frames)
{
    struct canvas *canvas = drawer->canvas;
    struct time_scale scale = drawer->chart->scale;
    uint32_t node = node_of(drawer, named);
    const char *name = tree_name(drawer->tree, node);
    struct rect rect = {scale.left + (double)box.first, canvas->y + box.row * CHART_ROW_HEIGHT,
                        (double)(box.end - box.first) - 1, CHART_ROW_HEIGHT - 1};
    double pixel_ms = scale.span_ms / scale.width;
    ARRAY_PUSH(canvas->shapes,
               (struct shape){
                   SHAPE_BOX_START, rect,
                   .text = text_format("%s\nabout %s to %s", name,
                                       amount(scale.from_ms + (double)box.first * pixel_ms, UNIT_MS).text,
                                       amount(scale.from_ms + (double)box.end * pixel_ms, UNIT_MS).text)});
    /* Each type is drawn to the box's end and then covered, so that no seams show. */
    for (size_t at = named.first, type = FRAME_TYPE_COUNT; at + 1 < named.end; at++) {
        if (step_at(drawer, at, named.depth).type == type)
            continue;
        type = step_at(drawer, at, named.depth).type;
        double skipped = at == named.first ? 0 : (double)(at - box.first);
        shapes_add(&canvas->shapes, SHAPE_FILL,
                   (struct rect){rect.x + skipped, rect.y, rect.width - skipped, rect.height}, 0,
                   canvas->theme->types[type]);
        drawer->chart->used_types |= 1U << type;
    }
    int finding = rect.width >= NARROWEST_MARKED ? finding_at(drawer, box) : 0;
    double indent = finding ? MARKER_SIZE + 2 : 0;
    draw_label(canvas, (struct rect){rect.x + indent, rect.y, rect.width - indent, rect.height},
               (struct label){name,
                              drawer->tree->catalog->names.items[drawer->tree->nodes.items[node].name].java,
                              more_frames},
               ink_on(canvas->theme->types[FRAME_NATIVE]));
    if (finding)
        draw_marker(canvas, rect.x + 2, rect.y + rect.height / 2, finding);
    shapes_add(&canvas->shapes, SHAPE_BOX_END, rect, 0, 0);
    drawer->chart->folded |= more_frames > 0;
}

/* Leaves the callees of its last frame pending. */
static void draw_chain(struct drawer *drawer, struct stretch box, stretch_list *pending)
{
    struct stretch last = box, named = box;
    for (size_t first_callee = pending->count;; pending->count = first_callee) {
        last.row = box.row;
        add_callees(drawer, last, pending);
        const struct stretch *heir = heir_of(drawer, box, pending, first_callee);
        if (!heir)
            break;
        last = *heir;
        if (telling_score(drawer->tree, node_of(drawer, last)) >=
            telling_score(drawer->tree, node_of(drawer, named)))
            named = last;
    }
    draw_box(drawer, box, named, (unsigned)(last.depth - box.depth));
}

void draw_time_chart(struct canvas *canvas, struct time_chart *chart, int side)
{
    size_t count = (size_t)chart->scale.width;
    struct drawer drawer = {canvas, chart, chart->scene->result->tree,
                            memory_zeroed(count, sizeof *drawer.columns)};
    sample_columns(&drawer, &chart->courses->of[side], count);
    stretch_list pending = {0};
    add_callees(&drawer, (struct stretch){0, count, 0, -1}, &pending);
    int rows = 1;
    for (size_t i = 0; i < pending.count && pending.items[i].row < chart->most_rows; i++) {
        rows = pending.items[i].row + 1;
        draw_chain(&drawer, pending.items[i], &pending);
    }
    canvas->y += rows * CHART_ROW_HEIGHT;
    free(pending.items);
    free(drawer.columns);
    free(drawer.steps.items);
}
