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

/* The weight of each name that ends a stack. Most names end none, so they get a place when they first do. */
struct name_sums {
    uint32_t *places; /* by name; 0 for none */
    ARRAY(struct sums) sums;
};

static void sum_by_name(struct name_sums *names, const struct tree *tree, measure_id measure, bool of_callers)
{
    memset(names->places, 0, tree->catalog->names.count * sizeof *names->places);
    names->sums.count = 0;
    ARRAY_PUSH(names->sums, (struct sums){{0}});
    for (int side = 0; side < tree->sides; side++) {
        ARRAY_EACH (leaf, tree->columns[side][measure].leaves) {
            if (!tree_shows(tree, leaf->class.state) || leaf->class.role > ROLE_APP ||
                leaf->method == INTERN_NONE)
                continue;
            uint32_t *place = &names->places[of_callers ? leaf->caller : leaf->method];
            if (!*place) {
                *place = (uint32_t)names->sums.count;
                ARRAY_PUSH(names->sums, (struct sums){{0}});
            }
            names->sums.items[*place].of_side[side] += leaf->weight;
        }
    }
}

static void rank_packages(heavy_list *lists, const struct tree *tree, measure_id measure,
                          const struct name_sums *callers)
{
    const struct catalog *catalog = tree->catalog;
    struct intern packages;
    intern_init(&packages);
    ARRAY(struct sums) sums = {0};
    for (uint32_t name = 0; name < catalog->names.count; name++) {
        size_t length = callers->places[name] && catalog->names.items[name].java
                            ? package_length(catalog_text(catalog, name))
                            : 0;
        if (!length)
            continue;
        uint32_t package = intern_add(&packages, catalog_text(catalog, name), length);
        if (package >= sums.count)
            ARRAY_PUSH(sums, (struct sums){{0}});
        for (int side = 0; side < tree->sides; side++)
            sums.items[package].of_side[side] += callers->sums.items[callers->places[name]].of_side[side];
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
    struct name_sums names = {memory_resize(NULL, tree->catalog->names.count, sizeof *names.places)};
    sum_by_name(&names, tree, measure, false);
    for (uint32_t name = 0; name < tree->catalog->names.count; name++)
        if (names.places[name])
            offer(methods, tree, measure, catalog_text(tree->catalog, name),
                  names.sums.items[names.places[name]]);
    sum_by_name(&names, tree, measure, true);
    rank_packages(packages, tree, measure, &names);
    free(names.places);
    free(names.sums.items);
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
