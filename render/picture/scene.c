#include "render/picture/scene.h"

#include <math.h>

void scene_init(struct scene *scene, const struct result *result, const struct tree *tree,
                const struct picture_options *options)
{
    *scene = (struct scene){result,
                            tree,
                            options,
                            marks_make(result, tree, result->measure),
                            memory_zeroed(tree->nodes.count, sizeof(bool)),
                            {1, 1}};
    if (result->is_diff)
        scene->scales[AFTER] = result_scale(result, AFTER, result->measure);
    for (size_t i = 0; i < pictured_findings(result); i++)
        for (uint32_t node = scene->marks.anchors[i]; node; node = tree->nodes.items[node].parent)
            scene->leads_to_finding[node] = true;
}

void scene_free(struct scene *scene)
{
    marks_free(&scene->marks);
    free(scene->leads_to_finding);
}

double scene_weight(const struct scene *scene, uint32_t node, int side)
{
    return tree_total(scene->tree, node, side, scene->result->measure) * scene->scales[side];
}

double scene_size(const struct scene *scene, uint32_t node)
{
    return fmax(scene_weight(scene, node, BEFORE), scene_weight(scene, node, AFTER));
}

int scene_finding_at(const struct scene *scene, uint32_t node)
{
    for (size_t i = 0; node && i < pictured_findings(scene->result); i++)
        if (scene->marks.anchors[i] == node)
            return (int)i + 1;
    return 0;
}

bool scene_highlights(const struct scene *scene, uint32_t node)
{
    return scene->tree->nodes.items[node].kind >= NODE_THREAD &&
           pattern_list_finds(scene->options->highlight, tree_name(scene->tree, node));
}
