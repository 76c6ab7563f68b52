#include "render/picture/tooltip.h"

#include "diff/words/figures.h"
#include "diff/words/findings.h"
#include "render/picture/paint.h"

void describe_node(struct text *text, const struct tree *tree, uint32_t node)
{
    const char *name = tree_name(tree, node);
    if (tree->nodes.items[node].kind != NODE_THREAD) {
        text_put(text, name);
        return;
    }
    text_add(text, name + 1, strlen(name) - 2);
    if (tree_pool_size(tree, node) > 1)
        text_printf(text, " ×%u", tree_pool_size(tree, node));
}

void describe_weight(struct text *text, const struct scene *scene, uint32_t node, int side)
{
    enum unit unit = result_unit(scene->result, scene->result->measure);
    if (side == BOTH_SIDES)
        TEXT_PUT_ALL(text, short_amount(scene_weight(scene, node, BEFORE), unit).text, " → ");
    text_put(text, amount(scene_weight(scene, node, side == BOTH_SIDES ? AFTER : side), unit).text);
}

static void describe_types(struct text *text, const struct scene *scene, uint32_t node, int side)
{
    struct weights weights = tree_weights(scene->tree, node, side, scene->result->measure);
    const char *separator = "\n";
    for (enum frame_type type = 0; type < FRAME_TYPE_COUNT; type++) {
        if (weights.by_type[type]) {
            TEXT_PUT_ALL(text, separator, frame_type_terms[type].label, " ",
                         percent(weights.by_type[type], weights.total).text);
            separator = ", ";
        }
    }
}

static void describe_time_spent(struct text *text, const struct scene *scene, uint32_t node, int side)
{
    const struct result *result = scene->result;
    struct time_spent spent = time_spent_in(result, scene->tree, node, side);
    bool tells_runnable = time_tells_runnable(result, result->measure, side);
    for (int part = 0; part < TIME_PART_COUNT; part++)
        if ((tells_runnable || part != TIME_RUNNABLE) && (spent.parts[part] || part != TIME_PAUSED))
            TEXT_PUT_ALL(text, part ? ", " : "\n",
                         tells_runnable || part != TIME_RAN ? time_parts[part].phrase : AWAKE_LABEL, " ",
                         amount(spent.parts[part], result_unit(result, result->measure)).text);
    const struct measure_summary *cpu = &result->sides[side].measures[MEASURE_CPU];
    if (cpu->runs && !tells_runnable && result->measure == MEASURE_WALL)
        TEXT_PUT_ALL(text, "; CPU ",
                     amount(tree_total(scene->tree, node, side, MEASURE_CPU), cpu->unit).text);
}

static void describe_chain(struct text *text, const struct tree *tree, const struct box *box)
{
    enum { MOST_NAMES = 12 }; /* a browser's tooltip cannot scroll */
    text_printf(text, "\n%u frames, innermost first:", box->frames);
    uint32_t node = box->last;
    for (uint32_t i = 0; i < box->frames; i++, node = tree->nodes.items[node].parent) {
        if (i < MOST_NAMES - 1 || i + 1 == box->frames) {
            text_put(text, i >= MOST_NAMES ? "\n  …\n  " : "\n  ");
            word_short_name(text, tree->catalog, tree->nodes.items[node].name);
        }
    }
}

static void describe_box(struct text *text, const struct scene *scene, const struct box *box, int side)
{
    const struct result *result = scene->result;
    describe_node(text, scene->tree, box->named);
    text_put(text, "\n");
    describe_weight(text, scene, box->named, side);
    if (side == BOTH_SIDES) {
        double change = scene_weight(scene, box->named, AFTER) - scene_weight(scene, box->named, BEFORE);
        bool marked = scene->marks.of_node[box->named];
        TEXT_PUT_ALL(text, " (", signed_amount(change, result_unit(result, result->measure)).text,
                     marked ? "" : ", ", marked ? "" : result_unmarked(result, result->measure), ")");
    } else {
        double all = result->sides[side].measures[result->measure].shown * scene->scales[side];
        TEXT_PUT_ALL(text, " (", percent(scene_weight(scene, box->named, side), all).text, ")");
        if (scene->tree->form.jvm && scene->tree->nodes.items[box->named].kind == NODE_FRAME)
            describe_types(text, scene, box->named, side);
        if (measure_has_time_parts(result->measure))
            describe_time_spent(text, scene, box->named, side);
    }
    if (box->frames > 1)
        describe_chain(text, scene->tree, box);
}

struct filling {
    const struct scene *scene;
    const struct tooltip *tooltips;
    struct shape *shapes;
};

static void fill_batch(void *context, void *item)
{
    const struct filling *filling = context;
    const struct range *batch = item;
    struct text text = {0};
    for (const struct tooltip *at = filling->tooltips + batch->first; at < filling->tooltips + batch->end;
         at++) {
        text.length = 0;
        describe_box(&text, filling->scene, at->box, at->side);
        filling->shapes[at->shape].text = memory_copy_string(text.data);
    }
    free(text.data);
}

void fill_tooltips(const struct scene *scene, const tooltip_list *tooltips, shape_list *shapes)
{
    enum { BATCH = 512 }; /* enough work to be worth handing to another core */
    pipeline_run(&(struct pipeline){&(struct filling){scene, tooltips->items, shapes->items},
                                    sizeof(struct range), .work = fill_batch, .count = tooltips->count,
                                    .batch = BATCH},
                 scene->tree->catalog->cores);
}
