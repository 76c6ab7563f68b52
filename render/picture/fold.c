#include "render/picture/fold.h"

#include <limits.h>
#include <math.h>

#include "jvm/spelling.h"
#include "jvm/telling.h"

/* The share of a panel's weight that may be cut off the tops of its towers. */
#define NO_CUT 0
#define SMALL_CUT 0.15   /* better than folding frames of unlike widths */
#define ANY_CUT INFINITY /* only a finding that is cut off calls for bolder folding */

struct boldness {
    double least_pixels; /* of a box */
    double kept_share;   /* see FOLD_SHARE */
    double cut_share;    /* beyond which the next level is tried */
    double forced_share; /* of the rows, from the top, in which all on the way to a finding is folded */
};

/* The first level folds nothing. The last folds whatever lies between findings, so their paths always fit. */
static const struct boldness levels[] = {
    {9, INFINITY, NO_CUT},     {11, FOLD_SHARE, SMALL_CUT}, {17, 0.8, SMALL_CUT},      {22, 0.75, ANY_CUT},
    {22, 0.75, ANY_CUT, 0.25}, {22, 0.75, ANY_CUT, 0.5},    {22, 0.75, ANY_CUT, 0.75}, {22, 0.75, ANY_CUT, 1},
};

/* A least width that was asked for holds through this level; later ones are tried only to reach a finding. */
enum { PLAIN_FOLDING = 1 };

/* A thread that has this much of its role would only repeat the role's box. */
static const double only_thread_share = 0.97;

struct child {
    uint32_t node;
    double size;
    const char *name;
};

struct folder {
    const struct scene *scene;
    const struct boldness *level;
    double least_size; /* for the box in hand */
    ARRAY(struct child) children;
    double cut_size; /* of boxes that the row limit left out */
    bool cut_finding;
};

int telling_score(const struct tree *tree, uint32_t node)
{
    /* A bonus or a penalty can move a frame past those of the next origin, but never down to plumbing. */
    enum { NAMELESS = 0, PLUMBING = 1, ACTIVITY_BONUS = 2, GENERIC_PENALTY = 2 };
    static const int by_origin[] = {
        [ORIGIN_NATIVE] = 3, [ORIGIN_JDK] = 4, [ORIGIN_FRAMEWORK] = 6, [ORIGIN_OWN] = 7};
    const struct node *at = &tree->nodes.items[node];
    struct name name = tree->catalog->names.items[at->name];
    const char *text = tree_name(tree, node);
    if (!name.java)
        return *text == '[' || *text == '/' ? NAMELESS : by_origin[name.origin];
    if (catalog_is_plumbing(tree->catalog, at->name))
        return PLUMBING;
    bool starts_activity =
        at->activity != tree->nodes.items[at->parent].activity && at->activity <= ACTIVITY_LAMBDA_LINKAGE;
    return by_origin[name.origin] + (starts_activity ? ACTIVITY_BONUS : 0) -
           (method_is_generic(text + name_split(text, true).method) ? GENERIC_PENALTY : 0);
}

static int compare_children(const void *left, const void *right)
{
    const struct child *a = left, *b = right;
    return a->size != b->size ? (a->size < b->size) - (a->size > b->size) : strcmp(a->name, b->name);
}

static void offer_child(struct folder *folder, uint32_t node, double least_size)
{
    double size = scene_size(folder->scene, node);
    if (size > 0 && (size >= least_size || folder->scene->leads_to_finding[node]))
        ARRAY_PUSH(folder->children, (struct child){node, size, tree_name(folder->scene->tree, node)});
}

static void list_children(struct folder *folder, uint32_t parent)
{
    const struct node *nodes = folder->scene->tree->nodes.items;
    folder->children.count = 0;
    for (uint32_t node = nodes[parent].first_child; node; node = nodes[node].next_sibling)
        offer_child(folder, node, folder->least_size);
}

/* A finding has a box to itself, and a box has one colour. */
bool link_folds(struct chain_link link, double kept_share, bool mixes_colors)
{
    bool recolors = (abs(link.next_mark) == MARK_BEYOND_NOISE) != (abs(link.first_mark) == MARK_BEYOND_NOISE);
    return link.next_size >= kept_share * link.first_size && !link.at_finding && (!recolors || mixes_colors);
}

/* Where the path passes to another thread, that thread's name gets a box to itself. */
static bool is_awaited(const struct tree *tree, uint32_t node)
{
    return tree->catalog->names.items[tree->nodes.items[node].name].awaited;
}

/* A role takes in its only thread. */
static bool continues_chain(const struct folder *folder, const struct box *box)
{
    const struct scene *scene = folder->scene;
    if (scene->options->full || folder->children.count != 1)
        return false;
    struct child only = folder->children.items[0];
    enum node_kind from = scene->tree->nodes.items[box->last].kind,
                   to = scene->tree->nodes.items[only.node].kind;
    if (from != NODE_FRAME)
        return to == NODE_THREAD && only.size >= only_thread_share * box->size;
    if (!box->is_forced && (is_awaited(scene->tree, box->last) || is_awaited(scene->tree, only.node)))
        return false;
    struct chain_link link = {box->size, only.size, scene->marks.of_node[box->first],
                              scene->marks.of_node[only.node],
                              scene_finding_at(scene, box->last) || scene_finding_at(scene, only.node)};
    return link_folds(link, box->is_forced ? 0 : folder->level->kept_share, box->is_forced);
}

static int naming_score(const struct scene *scene, uint32_t node)
{
    return scene_highlights(scene, node) ? INT_MAX : telling_score(scene->tree, node);
}

static void count_pruned(const struct folder *folder, struct box *box)
{
    const struct node *nodes = folder->scene->tree->nodes.items;
    for (uint32_t node = nodes[box->last].first_child; node; node = nodes[node].next_sibling) {
        double size = scene_size(folder->scene, node);
        if (!size || size >= folder->least_size || folder->scene->leads_to_finding[node])
            continue;
        box->pruned++;
        for (int side = BEFORE; side <= AFTER; side++)
            box->pruned_weights[side] += scene_weight(folder->scene, node, side);
    }
}

/* Leaves the box's children in folder->children. Only a frame that looks as wide as the box may name it. */
static void extend_chain(struct folder *folder, struct box *box)
{
    const struct scene *scene = folder->scene;
    int best = -1;
    for (list_children(folder, box->last); continues_chain(folder, box); list_children(folder, box->last)) {
        count_pruned(folder, box);
        box->last = folder->children.items[0].node;
        if (scene->tree->nodes.items[box->last].kind != NODE_FRAME)
            continue;
        /* A focused picture must show the frame that was asked for. */
        if (box->frames++ == 1)
            best = scene->options->focused && !box->row ? INT_MAX : naming_score(scene, box->first);
        int score = naming_score(scene, box->last);
        if (score >= best && scene_size(scene, box->last) >= FOLD_SHARE * box->size) {
            best = score;
            box->named = box->last;
        }
    }
}

static void add_children(struct folder *folder, struct panel *panel, int row)
{
    ARRAY_SORT(folder->children, compare_children);
    ARRAY_EACH (child, folder->children)
        ARRAY_PUSH(panel->boxes,
                   (struct box){child->node, child->node, child->node, 1, .row = row, .size = child->size});
}

static struct panel fold_once(struct folder *folder, const node_list *roots, int most_rows)
{
    struct panel panel = {0};
    double least_size = folder->least_size;
    folder->children.count = 0;
    ARRAY_EACH (root, *roots)
        offer_child(folder, *root, 0);
    add_children(folder, &panel, 0);
    panel.roots = (uint32_t)panel.boxes.count;
    for (size_t i = 0; i < panel.boxes.count; i++) {
        struct box *box = &panel.boxes.items[i];
        box->is_forced = box->row >= (1 - folder->level->forced_share) * most_rows &&
                         folder->scene->tree->nodes.items[box->first].kind == NODE_FRAME &&
                         folder->scene->leads_to_finding[box->first] &&
                         !scene_finding_at(folder->scene, box->first);
        folder->least_size = box->is_forced ? INFINITY : least_size;
        extend_chain(folder, box);
        if (box->row + 1 < most_rows) {
            count_pruned(folder, box);
            box->first_child = (uint32_t)panel.boxes.count;
            box->children = (uint32_t)folder->children.count;
            add_children(folder, &panel, box->row + 1);
            continue;
        }
        box->pruned_weights[BEFORE] = box->pruned_weights[AFTER] = 0;
        ARRAY_EACH (child, folder->children) {
            folder->cut_size += child->size;
            folder->cut_finding |= folder->scene->leads_to_finding[child->node];
        }
    }
    return panel;
}

/* What is gone and what is new can both sit on one caller, and then need more room than either side had. */
static void widen_for_children(struct panel *panel)
{
    for (size_t i = panel->boxes.count; i-- > 0;) {
        struct box *box = &panel->boxes.items[i];
        double needed = 0;
        for (uint32_t child = 0; child < box->children; child++)
            needed += panel->boxes.items[box->first_child + child].size;
        box->size = fmax(box->size, needed);
        panel->size += i < panel->roots ? box->size : 0;
    }
}

double fold_least_share(const struct result *result, const struct picture_options *options)
{
    double pixels = options->full || pictured_findings(result) ? FAINTEST_WIDTH : levels[0].least_pixels;
    return (options->least_width >= 0 ? fmin(pixels, options->least_width) : pixels) / options->width;
}

struct panel fold_panel(const struct scene *scene, const node_list *roots, double pixels, int most_rows)
{
    double size = 0;
    ARRAY_EACH (root, *roots)
        size += scene_size(scene, *root);
    const struct picture_options *options = scene->options;
    struct folder folder = {.scene = scene};
    struct panel panel;
    for (size_t level = 0;; level++) {
        double least_pixels = options->full ? FAINTEST_WIDTH : levels[level].least_pixels;
        if (options->least_width >= 0)
            least_pixels =
                level > PLAIN_FOLDING ? fmax(least_pixels, options->least_width) : options->least_width;
        folder.least_size = size * least_pixels / pixels;
        folder.level = &levels[level];
        folder.cut_size = 0;
        folder.cut_finding = false;
        panel = fold_once(&folder, roots, options->full ? INT_MAX : most_rows);
        bool good_enough = !folder.cut_size || folder.cut_size <= levels[level].cut_share * size ||
                           (level >= PLAIN_FOLDING && options->least_width >= 0);
        if ((good_enough && !folder.cut_finding) || level + 1 == COUNT_OF(levels))
            break;
        free(panel.boxes.items);
    }
    widen_for_children(&panel);
    free(folder.children.items);
    return panel;
}
