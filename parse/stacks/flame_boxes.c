#include "parse/stacks/flame_boxes.h"

#include <math.h>

#include "tree/limits.h"

/* A box under the sweep. Its stretches are its types over its own samples, then over its children's. */
struct open_box {
    const struct flame_box *box;
    double stretch_ends[2 * BOX_TYPES];
    uint32_t node;
    double node_end; /* where this box or one below it next changes type */
};

struct sweep {
    ARRAY(struct open_box) open;
    double x;
    size_t steps;
    struct run_builder *run;
};

static struct open_box open_box(const struct flame_box *box, double own)
{
    struct open_box open = {box};
    double count = 0;
    for (int type = 0; type < BOX_TYPES; type++) {
        count += box->types[type].count;
        double of_own = round(own * (count / box->width));
        open.stretch_ends[type] = box->left + of_own;
        open.stretch_ends[BOX_TYPES + type] = box->left + own + count - of_own;
    }
    return open;
}

static void find_nodes(struct sweep *sweep)
{
    struct open_box *open = sweep->open.items;
    size_t level = sweep->open.count;
    while (level > 1 && open[level - 1].node_end <= sweep->x)
        level--;
    for (; level < sweep->open.count; level++, sweep->steps++) {
        int stretch = 0;
        while (stretch + 1 < 2 * BOX_TYPES && open[level].stretch_ends[stretch] <= sweep->x)
            stretch++;
        open[level].node = run_builder_call(sweep->run, open[level - 1].node,
                                            open[level].box->types[stretch % BOX_TYPES].frame);
        open[level].node_end = fmin(open[level].stretch_ends[stretch], open[level - 1].node_end);
    }
}

/* What no child covers is the top box's own, including children that were too narrow to be drawn. */
static void advance_to(struct sweep *sweep, double x)
{
    while (sweep->x < x && sweep->steps <= LIMIT_NODES) {
        find_nodes(sweep);
        double end = fmin(x, ARRAY_LAST(sweep->open).node_end);
        run_builder_add(sweep->run, ARRAY_LAST(sweep->open).node, end - sweep->x);
        sweep->x = end;
    }
}

static double right_of(const struct flame_box *box)
{
    return box->left + box->width;
}

static void close_down_to(struct sweep *sweep, double level)
{
    for (; (double)sweep->open.count > level; sweep->open.count--)
        advance_to(sweep, right_of(ARRAY_LAST(sweep->open).box));
}

static bool add_box(struct sweep *sweep, const struct flame_box *box, const struct flame_box *next)
{
    if (box->level < 1 || box->level > (double)sweep->open.count)
        return false;
    close_down_to(sweep, box->level);
    if (box->left < sweep->x || right_of(box) > right_of(ARRAY_LAST(sweep->open).box))
        return false;
    advance_to(sweep, box->left);
    double own = next && next->level > box->level ? next->left - box->left : box->width;
    ARRAY_PUSH(sweep->open, open_box(box, fmin(fmax(own, 0), box->width)));
    return true;
}

int flame_boxes_unfold(const flame_boxes *boxes, struct run_builder *run, struct error *err)
{
    struct sweep sweep = {.run = run};
    ARRAY_PUSH(sweep.open, (struct open_box){boxes->items, .node_end = INFINITY});
    size_t i = 1;
    while (i < boxes->count &&
           add_box(&sweep, &boxes->items[i], i + 1 < boxes->count ? &boxes->items[i + 1] : NULL))
        i++;
    close_down_to(&sweep, 0);
    free(sweep.open.items);
    if (i < boxes->count)
        return error_set(
            err, "%s: frame %zu of the page does not fit on its caller; save the page again, unedited",
            run->recording->path, i + 1);
    if (sweep.steps > LIMIT_NODES)
        return run_builder_refuse_paths(run, err);
    return run_builder_check(run, err);
}
