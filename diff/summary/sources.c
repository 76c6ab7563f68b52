#include "diff/summary/sources.h"

#include <math.h>

#include "diff/summary/setup.h"
#include "diff/summary/summary.h"

/* Where no line of a side's own gives a class's source, the other side's may, or those of its package. */
struct finder {
    const struct tree *tree;
    const string_list *jars[MAX_SIDES]; /* that each side is known to have */
    struct intern packages[MAX_SIDES];
    ARRAY(const char *) package_homes[MAX_SIDES];
};

static size_t without_last_part(const char *name, size_t length)
{
    const char *dot = memrchr(name, '.', length);
    return dot ? (size_t)(dot - name) : 0;
}

static void index_packages(struct finder *finder, int side)
{
    const struct loaded_classes *classes = &finder->tree->facts[side].classes;
    intern_init(&finder->packages[side]);
    for (size_t i = 0; i < classes->homes.count; i++) {
        const struct interned *name = &classes->unplaced.names.strings.items[i];
        const char *home = classes->homes.items[i] == INTERN_NONE
                               ? NULL
                               : classes->sources.counts.items[classes->homes.items[i]].name;
        if (home && strcmp(home, SOURCE_GENERATED) != 0 &&
            intern_add(&finder->packages[side], name->text, without_last_part(name->text, name->length)) ==
                finder->package_homes[side].count)
            ARRAY_PUSH(finder->package_homes[side], home);
    }
}

static const char *find_home(const struct finder *finder, int side, const char *name, size_t length)
{
    int sides = finder->tree->sides;
    for (int i = 0; i < sides; i++) {
        const char *home = classes_home(&finder->tree->facts[(side + i) % sides].classes, name, length);
        if (home)
            return home;
    }
    return NULL;
}

/* A jar that the other side named may be of another version than the side's own. */
static const char *own_version_of(const struct finder *finder, int side, const char *source)
{
    const struct name_counts *stated = &finder->tree->facts[side].classes.sources;
    if (!source || !is_jar(source) || name_counts_of(stated, source))
        return source;
    int length = jar_stem(source);
    ARRAY_EACH (jar, *finder->jars[side])
        if (strncmp(*jar, source, (size_t)length) == 0 && jar_stem(*jar) == length)
            return *jar;
    ARRAY_EACH (own, stated->counts)
        if (strncmp(own->name, source, (size_t)length) == 0 && jar_stem(own->name) == length)
            return own->name;
    return source;
}

/* A class that neither side places must be placed alike on both, so the after side's packages come first. */
static const char *find_source(const struct finder *finder, int side, const char *name, size_t length)
{
    const char *home = find_home(finder, side, name, length);
    for (int other = finder->tree->sides - 1; !home && other >= 0; other--) {
        uint32_t package = intern_find(&finder->packages[other], name, without_last_part(name, length));
        home = package == INTERN_NONE ? NULL : finder->package_homes[other].items[package];
    }
    return own_version_of(finder, side, home);
}

static void count_classes(struct name_counts *counts, const struct finder *finder, int side)
{
    const struct loaded_classes *classes = &finder->tree->facts[side].classes;
    ARRAY_EACH (source, classes->sources.counts)
        name_counts_add(counts, source->name, source->count);
    ARRAY_EACH (class, classes->unplaced.counts) {
        const char *source =
            class->count ? find_source(finder, side, class->name, strlen(class->name)) : NULL;
        if (class->count)
            name_counts_add(counts,
                            source                         ? source
                            : class_is_of_jdk(class->name) ? SOURCE_JDK
                                                           : SOURCE_UNSTATED,
                            class->count);
    }
}

static bool calls_agents(const struct tree *tree, uint32_t node)
{
    return tree->catalog->names.items[tree->nodes.items[node].name].calls_agents;
}

/*
 * An instant goes to the innermost frame from a jar, so a library pays for the JDK's work on its behalf.
 * Class loaders are passed over, as they too work for whoever wanted the class; an agent that rewrites it
 * pays for itself.
 */
static void time_sources(struct name_counts *times, const struct finder *finder, int side)
{
    const struct tree *tree = finder->tree;
    const char **owners = (const char **)memory_zeroed(tree->nodes.count, sizeof *owners);
    for (uint32_t id = 1; id < tree->nodes.count; id++) {
        const struct node *node = &tree->nodes.items[id];
        const char *name = tree_name(tree, id), *source = NULL;
        const char *owner = calls_agents(tree, id) ? NULL : owners[node->parent];
        size_t length = class_host_length(name, without_last_part(name, strlen(name)));
        if (node->kind == NODE_FRAME && length && !(owner && node->activity == ACTIVITY_CLASS_LOADING))
            source = find_source(finder, side, name, length);
        bool is_jdk = source && class_is_of_jdk(name) && (!is_jar(source) || strcmp(source, "rt.jar") == 0);
        owners[id] = source && !is_jdk && strcmp(source, SOURCE_GENERATED) != 0 ? source : owner;
    }
    ARRAY_EACH (leaf, tree->columns[side][MEASURE_PATH].leaves)
        if (owners[leaf->node])
            name_counts_add(times, owners[leaf->node], leaf->weight);
    free((void *)owners);
}

double agents_time(const struct tree *tree, int side, measure_id measure)
{
    const struct column *column = &tree->columns[side][measure];
    bool *within = memory_zeroed(tree->nodes.count, sizeof *within);
    double sum = 0;
    for (uint32_t id = 1; id < tree->nodes.count; id++)
        within[id] = within[tree->nodes.items[id].parent] || calls_agents(tree, id);
    ARRAY_EACH (leaf, column->leaves)
        sum += within[leaf->node] ? leaf->weight : 0;
    free(within);
    return sum / fmax((double)column->runs.count, 1);
}

static int compare_rows(const void *left, const void *right)
{
    const struct source_row *a = left, *b = right;
    double order = fabs(source_growth(b)) - fabs(source_growth(a));
    order = order ? order : b->classes[BEFORE] - a->classes[BEFORE];
    return order ? (order > 0) - (order < 0) : strcmp(pair_name(a->names), pair_name(b->names));
}

/* The tallies will be freed, so a row takes its name from the facts or the set-up. */
static const char *lasting_name(const struct finder *finder, const char *name, size_t *first_use)
{
    const struct tree *tree = finder->tree;
    for (int side = 0; side < tree->sides; side++) {
        const struct name_counts *stated = &tree->facts[side].classes.sources;
        uint32_t id = stated->counts.count ? intern_find(&stated->names, name, strlen(name)) : INTERN_NONE;
        if (id != INTERN_NONE) {
            *first_use = id;
            return stated->counts.items[id].name;
        }
    }
    for (int side = 0; side < tree->sides; side++)
        ARRAY_EACH (jar, *finder->jars[side])
            if (strcmp(*jar, name) == 0)
                return *jar;
    return strcmp(name, SOURCE_JDK) == 0 ? SOURCE_JDK : SOURCE_UNSTATED;
}

static struct source_row make_row(const struct finder *finder, struct name_pair pair,
                                  const struct name_counts *counts, const struct name_counts *times)
{
    const struct tree *tree = finder->tree;
    struct source_row row = {0};
    for (int side = 0; side < tree->sides; side++) {
        const char *name = side == BEFORE ? pair.before : pair.after;
        if (!name)
            continue;
        *(side == BEFORE ? &row.names.before : &row.names.after) = lasting_name(finder, name, &row.first_use);
        row.classes[side] = name_counts_of(&counts[side], name) / (double)tree->facts[side].classes.runs;
        row.path_ms[side] = name_counts_of(&times[side], name) /
                            fmax((double)tree->columns[side][MEASURE_PATH].runs.count, 1);
    }
    return row;
}

struct sources sources_of(const struct tree *tree, const struct setup *setup_before,
                          const struct setup *setup_after)
{
    const struct facts *before = &tree->facts[BEFORE], *after = &tree->facts[tree->sides - 1];
    if (!before->classes.runs || before->classes.provenance != after->classes.provenance)
        return (struct sources){0};
    struct sources sources = {true,
                              every_side_has(tree, MEASURE_PATH) && before->classes.provenance == FROM_LOG};
    struct finder finder = {tree, {&setup_before->of[SETUP_JARS].names, &setup_after->of[SETUP_JARS].names}};
    struct name_counts counts[MAX_SIDES] = {0}, times[MAX_SIDES] = {0};
    name_pairs pairs = {0};
    for (int side = 0; side < tree->sides; side++)
        index_packages(&finder, side);
    for (int side = 0; side < tree->sides; side++) {
        count_classes(&counts[side], &finder, side);
        if (sources.has_path)
            time_sources(&times[side], &finder, side);
        ARRAY_EACH (source, counts[side].counts) {
            ARRAY_PUSH(pairs, side == BEFORE ? (struct name_pair){source->name}
                                             : (struct name_pair){.after = source->name});
        }
        sources.classes[side] = classes_per_run(&tree->facts[side].classes);
    }
    match_jars(&pairs, (struct name_pair){facts_main_jar(before), facts_main_jar(after)});
    ARRAY_EACH (pair, pairs)
        ARRAY_PUSH(sources.rows, make_row(&finder, *pair, counts, times));
    ARRAY_SORT(sources.rows, compare_rows);
    for (int side = 0; side < tree->sides; side++) {
        name_counts_free(&counts[side]);
        name_counts_free(&times[side]);
        intern_free(&finder.packages[side]);
        free((void *)finder.package_homes[side].items);
    }
    free(pairs.items);
    return sources;
}
