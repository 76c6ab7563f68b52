#include "render/picture/paint.h"

#include <math.h>

#include "diff/time_split.h"

/* Bits of painter->used, in the legend's order. */
enum {
    KEY_GREW,
    KEY_HOLDS_GROWTH,
    KEY_SHRANK,
    KEY_HOLDS_SHRINKAGE,
    KEY_NOISE,
    KEY_TYPES,
    KEY_ACTIVITIES = KEY_TYPES + FRAME_TYPE_COUNT,
    KEY_PACKAGES = KEY_ACTIVITIES + ACTIVITY_COUNT,
    KEY_OTHER_PACKAGE = KEY_PACKAGES + CATEGORY_COLORS,
    KEY_RUNNABLE,
    KEY_WAITING,
    KEY_THREAD,
    KEY_HIGHLIGHT,
    KEY_NEW,
    KEY_GONE,
    KEY_COUNT,
};

struct legend_key {
    uint32_t color;
    const char *text;
};

static struct legend_key describe_key(const struct painter *painter, int key)
{
    const struct theme *theme = painter->scene->options->theme;
    const struct result *result = painter->scene->result;
    const char *unmarked =
        painter->scene->options->raw ? "the same" : result_unmarked(result, result->measure);
    if (key >= KEY_TYPES && key < KEY_ACTIVITIES)
        return (struct legend_key){theme->types[key - KEY_TYPES], frame_type_terms[key - KEY_TYPES].label};
    if (key >= KEY_ACTIVITIES && key < KEY_PACKAGES)
        return (struct legend_key){theme->activities[key - KEY_ACTIVITIES],
                                   activity_terms[key - KEY_ACTIVITIES].label};
    if (key >= KEY_PACKAGES && key < KEY_OTHER_PACKAGE)
        return (struct legend_key){theme->categories[key - KEY_PACKAGES],
                                   painter->packages.items[key - KEY_PACKAGES]};
    const struct legend_key others[KEY_COUNT] = {
        [KEY_GREW] = {theme->grew.strong, "the part that grew"},
        [KEY_HOLDS_GROWTH] = {theme->grew.tint, "holds growth"},
        [KEY_SHRANK] = {theme->shrank.strong, "the part that shrank"},
        [KEY_HOLDS_SHRINKAGE] = {theme->shrank.tint, "holds shrinkage"},
        [KEY_NOISE] = {theme->neutral, unmarked},
        [KEY_OTHER_PACKAGE] = {theme->types[FRAME_NATIVE], "other"},
        [KEY_RUNNABLE] = {theme->runnable, "runnable, but no CPU"},
        [KEY_WAITING] = {theme->waiting, "waiting"},
        [KEY_THREAD] = {theme->thread, "thread"},
        [KEY_HIGHLIGHT] = {theme->highlight, "matches --highlight"},
        [KEY_NEW] = {theme->ink, "new"},
        [KEY_GONE] = {theme->ink, "gone"},
    };
    return others[key];
}

static void add_band(struct painter *painter, struct paint *paint, int key, double share)
{
    if (share <= 0.005)
        return;
    painter->used |= (uint64_t)1 << key;
    paint->bands[paint->count++] = (struct band){describe_key(painter, key).color, share};
}

void painter_init(struct painter *painter, const struct scene *scene)
{
    *painter = (struct painter){.scene = scene};
    const struct result *result = scene->result;
    ARRAY_EACH (package, result_subject(result)->measures[result->measure].packages)
        if (painter->packages.count < CATEGORY_COLORS)
            ARRAY_PUSH(painter->packages, package->name);
}

static void paint_change(struct painter *painter, const struct box *box, struct paint *paint)
{
    const struct scene *scene = painter->scene;
    double before = scene_weight(scene, box->first, BEFORE), after = scene_weight(scene, box->first, AFTER);
    int mark = (int)scene->marks.of_node[box->first];
    if (scene->options->raw)
        mark = ((after > before) - (after < before)) * MARK_BEYOND_NOISE;
    if (!mark) {
        add_band(painter, paint, KEY_NOISE, 1);
        return;
    }
    double changed = abs(mark) == MARK_BEYOND_NOISE ? fabs(after - before) / fmax(before, after) : 0;
    add_band(painter, paint, mark > 0 ? KEY_HOLDS_GROWTH : KEY_HOLDS_SHRINKAGE, 1 - changed);
    add_band(painter, paint, mark > 0 ? KEY_GREW : KEY_SHRANK, changed);
    if (changed == 1) {
        paint->outline = mark > 0 ? SHAPE_OUTLINE : SHAPE_DASHED_OUTLINE;
        painter->used |= (uint64_t)1 << (mark > 0 ? KEY_NEW : KEY_GONE);
    }
}

/* A type that is a sliver of a box would only be a stray line. */
static void paint_types(struct painter *painter, const struct box *box, int side, double share,
                        struct paint *paint)
{
    const struct scene *scene = painter->scene;
    struct weights weights = tree_weights(scene->tree, box->named, side, scene->result->measure);
    if (!weights.total) /* the chain goes on, but only on the other side */
        weights = tree_weights(scene->tree, box->first, side, scene->result->measure);
    double *types = weights.by_type, all = weights.total, shown = 0;
    for (enum frame_type type = 0; type < FRAME_TYPE_COUNT; type++) {
        types[type] = types[type] >= 0.04 * all ? types[type] : 0;
        shown += types[type];
    }
    for (enum frame_type type = 0; type < FRAME_TYPE_COUNT && shown; type++) {
        const char *name = tree_name(scene->tree, box->named);
        if (type == FRAME_NATIVE && !scene->tree->form.jvm && types[type])
            paint->bands[paint->count++] =
                (struct band){scene->options->theme->flames[hash_bytes(name, strlen(name)) % CATEGORY_COLORS],
                              share * types[type] / shown};
        else
            add_band(painter, paint, KEY_TYPES + (int)type, share * types[type] / shown);
    }
}

static int package_key(const struct painter *painter, uint32_t node)
{
    const char *name = tree_name(painter->scene->tree, node);
    size_t length = package_length(name);
    for (size_t i = 0; i < painter->packages.count; i++)
        if (strlen(painter->packages.items[i]) == length &&
            memcmp(painter->packages.items[i], name, length) == 0)
            return KEY_PACKAGES + (int)i;
    return KEY_OTHER_PACKAGE;
}

static void paint_frame(struct painter *painter, const struct box *box, int side, struct paint *paint)
{
    const struct scene *scene = painter->scene;
    struct time_split split = {.ran = 1};
    if (scene->result->measure == MEASURE_WALL)
        split = split_wall_time(scene->result, scene->tree, box->first, side);
    double all = split.ran + split.runnable + split.waited;
    if (scene->options->coloring == COLOR_PACKAGE)
        add_band(painter, paint, package_key(painter, box->named), split.ran / all);
    else if (scene->options->coloring == COLOR_ACTIVITY)
        add_band(painter, paint, KEY_ACTIVITIES + scene->tree->nodes.items[box->last].activity,
                 split.ran / all);
    else
        paint_types(painter, box, side, split.ran / all, paint);
    add_band(painter, paint, KEY_RUNNABLE, split.runnable / all);
    add_band(painter, paint, KEY_WAITING, split.waited / all);
}

struct paint paint_box(struct painter *painter, const struct box *box, int side)
{
    const struct scene *scene = painter->scene;
    const struct node *node = &scene->tree->nodes.items[box->first];
    struct paint paint = {.outline = SHAPE_FILL};
    if (scene_highlights(scene, box->named))
        add_band(painter, &paint, KEY_HIGHLIGHT, 1);
    else if (node->kind == NODE_ROLE)
        paint.bands[paint.count++] = (struct band){scene->options->theme->roles[node->role], 1};
    else if (side == BOTH_SIDES && scene->options->coloring == COLOR_DEFAULT)
        paint_change(painter, box, &paint);
    else if (node->kind == NODE_ROOT)
        paint.bands[paint.count++] = (struct band){scene->options->theme->thread, 1};
    else if (node->kind == NODE_THREAD)
        add_band(painter, &paint, KEY_THREAD, 1);
    else if (side == BOTH_SIDES)
        paint_frame(painter, box, scene_weight(scene, box->first, AFTER) ? AFTER : BEFORE, &paint);
    else
        paint_frame(painter, box, side, &paint);
    return paint;
}

void painter_finish(struct painter *painter, legend *entries)
{
    for (int key = 0; key < KEY_COUNT; key++) {
        if (!(painter->used >> key & 1))
            continue;
        enum shape_kind swatch = key == KEY_NEW    ? SHAPE_OUTLINE
                                 : key == KEY_GONE ? SHAPE_DASHED_OUTLINE
                                                   : SHAPE_FILL;
        legend_add(entries, swatch, describe_key(painter, key).color, describe_key(painter, key).text);
    }
    free(painter->packages.items);
}
