#include "render/picture/paint.h"

#include <math.h>

#include "render/picture/swatches.h"

_Static_assert(SWATCH_COUNT <= 64, "painter->used has a bit for each");

static void add_band(struct painter *painter, struct paint *paint, int swatch, double share)
{
    if (share <= LEAST_BAND_SHARE)
        return;
    painter->used |= (uint64_t)1 << swatch;
    paint->bands[paint->count++] =
        (struct band){swatch_of(painter->scene->options->theme, swatch).color, share};
}

void painter_init(struct painter *painter, const struct scene *scene)
{
    *painter =
        (struct painter){scene, &result_subject(scene->result)->measures[scene->result->measure].packages};
}

double changed_share(double before, double after, int mark)
{
    return abs(mark) == MARK_BEYOND_NOISE ? fabs(after - before) / fmax(before, after) : 0;
}

static void paint_change(struct painter *painter, const struct box *box, struct paint *paint)
{
    const struct scene *scene = painter->scene;
    double before = scene_weight(scene, box->first, BEFORE), after = scene_weight(scene, box->first, AFTER);
    int mark = (int)scene->marks.of_node[box->first];
    if (scene->options->raw)
        mark = ((after > before) - (after < before)) * MARK_BEYOND_NOISE;
    if (!mark) {
        add_band(painter, paint, SWATCH_NOISE, 1);
        return;
    }
    double changed = changed_share(before, after, mark);
    add_band(painter, paint, mark > 0 ? SWATCH_HOLDS_GROWTH : SWATCH_HOLDS_SHRINKAGE, 1 - changed);
    add_band(painter, paint, mark > 0 ? SWATCH_GREW : SWATCH_SHRANK, changed);
    if (changed == 1) {
        int swatch = mark > 0 ? SWATCH_NEW : SWATCH_GONE;
        paint->outline = swatch_of(scene->options->theme, swatch).shape;
        painter->used |= (uint64_t)1 << swatch;
    }
}

double drop_slivers(struct weights *weights)
{
    double kept = 0;
    for (enum frame_type type = 0; type < FRAME_TYPE_COUNT; type++) {
        if (weights->by_type[type] < LEAST_TYPE_SHARE * weights->total)
            weights->by_type[type] = 0;
        kept += weights->by_type[type];
    }
    return kept;
}

static void paint_types(struct painter *painter, const struct box *box, int side, double share,
                        struct paint *paint)
{
    const struct scene *scene = painter->scene;
    struct weights weights = tree_weights(scene->tree, box->named, side, scene->result->measure);
    if (!weights.total) /* the chain goes on, but only on the other side */
        weights = tree_weights(scene->tree, box->first, side, scene->result->measure);
    double *types = weights.by_type, shown = drop_slivers(&weights);
    for (enum frame_type type = 0; type < FRAME_TYPE_COUNT && shown; type++) {
        const char *name = tree_name(scene->tree, box->named);
        if (type == FRAME_NATIVE && !scene->tree->form.jvm && types[type])
            paint->bands[paint->count++] =
                (struct band){scene->options->theme->flames[hash_bytes(name, strlen(name)) % CATEGORY_COLORS],
                              share * types[type] / shown};
        else
            add_band(painter, paint, SWATCH_TYPES + (int)type, share * types[type] / shown);
    }
}

static int package_swatch(const struct painter *painter, uint32_t node)
{
    const char *name = tree_name(painter->scene->tree, node);
    size_t length = package_length(name);
    for (size_t i = 0; i < painter->packages->count && i < CATEGORY_COLORS; i++)
        if (strlen(painter->packages->items[i].name) == length &&
            memcmp(painter->packages->items[i].name, name, length) == 0)
            return SWATCH_PACKAGES + (int)i;
    return SWATCH_OTHER_PACKAGE;
}

static void paint_frame(struct painter *painter, const struct box *box, int side, struct paint *paint)
{
    const struct scene *scene = painter->scene;
    struct time_spent spent = {{[TIME_RAN] = 1}};
    if (measure_has_time_parts(scene->result->measure))
        spent = time_spent_in(scene->result, scene->tree, box->first, side);
    double all = 0;
    for (int part = 0; part < TIME_PART_COUNT; part++)
        all += spent.parts[part];
    double ran = spent.parts[TIME_RAN] / all;
    if (scene->options->coloring == COLOR_PACKAGE)
        add_band(painter, paint, package_swatch(painter, box->named), ran);
    else if (scene->options->coloring == COLOR_ACTIVITY)
        add_band(painter, paint, SWATCH_ACTIVITIES + scene->tree->nodes.items[box->last].activity, ran);
    else
        paint_types(painter, box, side, ran, paint);
    for (int part = TIME_RAN + 1; part < TIME_PART_COUNT; part++)
        add_band(painter, paint, time_parts[part].swatch, spent.parts[part] / all);
}

struct paint paint_box(struct painter *painter, const struct box *box, int side)
{
    const struct scene *scene = painter->scene;
    const struct node *node = &scene->tree->nodes.items[box->first];
    struct paint paint = {.outline = SHAPE_FILL};
    if (scene_highlights(scene, box->named))
        add_band(painter, &paint, SWATCH_HIGHLIGHT, 1);
    else if (node->kind == NODE_ROLE)
        paint.bands[paint.count++] = (struct band){scene->options->theme->roles[node->role], 1};
    else if (side == BOTH_SIDES && scene->options->coloring == COLOR_DEFAULT)
        paint_change(painter, box, &paint);
    else if (node->kind == NODE_ROOT)
        paint.bands[paint.count++] = (struct band){scene->options->theme->thread, 1};
    else if (node->kind == NODE_THREAD)
        add_band(painter, &paint, SWATCH_THREAD, 1);
    else if (side == BOTH_SIDES)
        paint_frame(painter, box, scene_weight(scene, box->first, AFTER) ? AFTER : BEFORE, &paint);
    else
        paint_frame(painter, box, side, &paint);
    return paint;
}

void painter_add_legend(const struct painter *painter, legend *entries)
{
    const struct scene *scene = painter->scene;
    for (int id = 0; id < SWATCH_COUNT; id++) {
        if (!(painter->used >> id & 1))
            continue;
        struct swatch swatch = swatch_of(scene->options->theme, id);
        if (id == SWATCH_NOISE && !scene->options->raw)
            swatch.text = result_unmarked(scene->result, scene->result->measure);
        if (id >= SWATCH_PACKAGES && id < SWATCH_OTHER_PACKAGE)
            swatch.text = painter->packages->items[id - SWATCH_PACKAGES].name;
        legend_add(entries, swatch.shape, swatch.color, swatch.text);
    }
}
