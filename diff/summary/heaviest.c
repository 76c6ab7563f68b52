#include "diff/summary/heaviest.h"

#include "jvm/spelling.h"

/* A list fits a screen, and three levels tell libraries apart: org.apache.tomcat. */
enum { HEAVIEST = 10, PACKAGE_LEVELS = 3 };

struct sums {
    double of_side[MAX_SIDES];
};

size_t package_length(const char *name)
{
    size_t type = name_split(name, true).type, length = 0;
    for (size_t at = 0, levels = 0; at < type && levels < PACKAGE_LEVELS; at++) {
        if (name[at] == '.') {
            length = at;
            levels++;
        }
    }
    return length;
}

static int compare_heavy(const void *left, const void *right)
{
    const struct heavy *a = left, *b = right;
    return a->weight != b->weight ? (a->weight < b->weight) - (a->weight > b->weight)
                                  : strcmp(a->name, b->name);
}

static void offer(heavy_list *lists, const struct tree *tree, measure_id measure, const char *name,
                  struct sums sums)
{
    struct heavy offered = {.name = (char *)name};
    for (int side = 0; side < tree->sides; side++)
        if (sums.of_side[side])
            offered.weights[side] = sums.of_side[side] / (double)tree->columns[side][measure].runs.count;
    for (int side = 0; side < tree->sides; side++) {
        heavy_list *list = &lists[side];
        offered.weight = offered.weights[side];
        if (!offered.weight || (list->count == HEAVIEST && compare_heavy(&offered, &ARRAY_LAST(*list)) > 0))
            continue;
        if (list->count == HEAVIEST)
            free(list->items[--list->count].name);
        ARRAY_PUSH(*list, offered);
        ARRAY_LAST(*list).name = memory_copy_string(name);
        ARRAY_SORT(*list, compare_heavy);
    }
}

static void rank_packages(heavy_list *lists, const struct tree *tree, measure_id measure,
                          const struct sums *by_name)
{
    const struct catalog *catalog = tree->catalog;
    struct intern packages;
    intern_init(&packages);
    ARRAY(struct sums) sums = {0};
    for (uint32_t name = 0; name < catalog->names.count; name++) {
        bool counts = catalog->names.items[name].java &&
                      by_name[name].of_side[BEFORE] + by_name[name].of_side[AFTER] > 0;
        size_t length = counts ? package_length(catalog_text(catalog, name)) : 0;
        if (!length)
            continue;
        uint32_t package = intern_add(&packages, catalog_text(catalog, name), length);
        if (package >= sums.count)
            ARRAY_PUSH(sums, (struct sums){{0}});
        for (int side = 0; side < tree->sides; side++)
            sums.items[package].of_side[side] += by_name[name].of_side[side];
    }
    for (uint32_t package = 0; package < sums.count; package++)
        offer(lists, tree, measure, intern_text(&packages, package), sums.items[package]);
    intern_free(&packages);
    free(sums.items);
}

void find_heaviest(const struct tree *tree, measure_id measure, heavy_list *methods, heavy_list *packages)
{
    if (!tree->columns[BEFORE][measure].runs.count && !tree->columns[AFTER][measure].runs.count)
        return;
    size_t names = tree->catalog->names.count;
    struct sums *by_method = memory_zeroed(2 * names, sizeof *by_method), *by_package = by_method + names;
    for (int side = 0; side < tree->sides; side++) {
        ARRAY_EACH (leaf, tree->columns[side][measure].leaves) {
            if (!tree_shows(tree, leaf->class.state) || leaf->class.role > ROLE_APP ||
                leaf->method == INTERN_NONE)
                continue;
            by_method[leaf->method].of_side[side] += leaf->weight;
            by_package[leaf->caller].of_side[side] += leaf->weight;
        }
    }
    for (uint32_t name = 0; name < names; name++)
        if (by_method[name].of_side[BEFORE] + by_method[name].of_side[AFTER] > 0)
            offer(methods, tree, measure, catalog_text(tree->catalog, name), by_method[name]);
    rank_packages(packages, tree, measure, by_package);
    free(by_method);
}

double method_total(const struct tree *tree, const struct column *column, uint32_t name)
{
    if (name == INTERN_NONE)
        return 0;
    bool *names = memory_zeroed(tree->catalog->names.count, sizeof *names);
    names[name] = true;
    bool *under = nodes_under(tree, names);
    double sum = 0;
    ARRAY_EACH (leaf, column->leaves)
        sum += under[leaf->node] && tree_shows(tree, leaf->class.state) ? leaf->weight : 0;
    free(under);
    free(names);
    return sum / (double)column->runs.count;
}

void heavy_list_free(heavy_list *list)
{
    ARRAY_EACH (heavy, *list)
        free(heavy->name);
    free(list->items);
}
