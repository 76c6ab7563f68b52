/* The runs' branches are found on all cores, and added in order. */
#include "tree/build.h"

#include "tree/pruner.h"
#include "tree/tree_writer.h"

struct planned_run {
    int side;
    struct named_run named;
};

struct job {
    const struct planned_run *run;
    struct run_part part;
    struct branches branches;
};

struct builder {
    struct tree *tree;
    struct tree_shape shape;
    ARRAY(struct planned_run) runs;
    struct pruner pruner; /* has counters once it has weighed */

    /* for whoever takes the next job */
    size_t runs_taken;
    struct run_part rest;

    /* for whoever adds the next branches */
    struct tree_writer writer;
    ARRAY(uint32_t) pool_members;
    double kept_weight;           /* of the run */
    struct sample_class *classes; /* of the run's stacks, if its timeline needs them */
};

static void count_pools(struct builder *builder, const struct named_run *named)
{
    const struct run_info *info = named->info;
    struct tree *tree = builder->tree;
    for (size_t i = 0; i < info->threads.count; i++) {
        uint32_t role = tree_writer_find_child(
            &builder->writer, 0, builder->shape.role_names[info->threads.items[i].identity.role]);
        uint32_t node = role ? tree_writer_find_child(&builder->writer, role, named->thread_names[i]) : 0;
        if (node && info->threads.items[i].id >= 0)
            ARRAY_PUSH(builder->pool_members, node);
    }
    ARRAY_SORT(builder->pool_members, memory_compare_ids);
    for (size_t first = 0, end = 0; first < builder->pool_members.count; first = end) {
        uint32_t node = builder->pool_members.items[first];
        while (end < builder->pool_members.count && builder->pool_members.items[end] == node)
            end++;
        if (end - first <= tree_pool_size(tree, node))
            continue;
        while (tree->pool_sizes.count <= node)
            ARRAY_PUSH(tree->pool_sizes, 1);
        tree->pool_sizes.items[node] = (uint32_t)(end - first);
    }
    builder->pool_members.count = 0;
}

static void open_run(struct builder *builder, struct column *column, int side, const struct named_run *named)
{
    const struct run_info *info = named->info;
    builder->writer.side = (uint8_t)side;
    builder->writer.measure = info->header.measure;
    builder->kept_weight = 0;
    builder->classes = timeline_classes(&builder->tree->timelines[side], info);
    column->has_states = info->header.has_states && (column->has_states || !column->runs.count);
    column->knows_starved = info->header.knows_starved && (column->knows_starved || !column->runs.count);
    ARRAY_PUSH(
        column->runs,
        (struct column_run){column->leaves.count, 0, info->quantum * run_info_scale(info),
                            (info->header.tick ? info->header.tick : info->quantum) * run_info_scale(info),
                            info->batch, *named});
    ARRAY_RESERVE(column->leaves, column->leaves.count + info->run->stacks.count);
}

static void close_run(struct builder *builder, struct column *column, const struct named_run *named)
{
    const struct run_info *info = named->info;
    if (builder->classes)
        timeline_add(&builder->tree->timelines[builder->writer.side], info, builder->classes);
    free(builder->classes);
    tree_writer_close_path(&builder->writer);
    count_pools(builder, named);
    ARRAY_LAST(column->runs).end_leaf = column->leaves.count;
    column->filtered_out += (info->run->total - builder->kept_weight) * run_info_scale(info);
}

static bool take_job(void *context, void *item)
{
    struct builder *builder = context;
    struct job *job = item;
    while (!run_part_take(&builder->rest, &job->part, shape_unshares(&builder->shape))) {
        if (builder->runs_taken == builder->runs.count)
            return false;
        free(builder->rest.callers.items);
        builder->rest = run_part_whole(builder->runs.items[builder->runs_taken++].named.info->run);
    }
    job->run = &builder->runs.items[builder->runs_taken - 1];
    return true;
}

static void find_branches(void *context, void *item)
{
    const struct builder *builder = context;
    struct job *job = item;
    branches_find(&job->branches, &builder->shape, &job->run->named, &job->part);
    if (builder->pruner.counters)
        pruner_cut(&builder->pruner, &job->branches);
}

static bool add_branches(void *context, void *item)
{
    enum { AHEAD = 4 };
    struct builder *builder = context;
    const struct job *job = item;
    const struct run_info *info = job->run->named.info;
    struct column *column = &builder->tree->columns[job->run->side][info->header.measure];
    if (!job->part.first_stack)
        open_run(builder, column, job->run->side, &job->run->named);
    double scale = run_info_scale(info);
    ARRAY_EACH (branch, job->branches.stacks) {
        if (job->branches.stacks.count - (size_t)(branch - job->branches.stacks.items) > AHEAD)
            tree_writer_prefetch(&builder->writer, branch + AHEAD, job->branches.nodes.items);
        struct leaf *leaf = &column->leaves.items[column->leaves.count++];
        *leaf = branch->leaf;
        leaf->weight *= scale;
        leaf->node = tree_writer_add(&builder->writer, branch, job->branches.nodes.items, leaf->weight);
        builder->kept_weight += branch->leaf.weight;
        if (builder->classes)
            builder->classes[branch->stack] = leaf->class;
    }
    if (job->part.end_stack == info->run->stacks.count)
        close_run(builder, column, &job->run->named);
    return true;
}

static void release_job(void *item)
{
    struct job *job = item;
    free(job->part.callers.items);
    branches_free(&job->branches);
}

struct weighing {
    struct builder builder; /* first, for take_job and find_branches */
    struct pruner pruner;
};

static bool weigh_branches(void *context, void *item)
{
    struct weighing *weighing = context;
    const struct job *job = item;
    pruner_weigh(&weighing->pruner, weighing->builder.tree, &job->branches, job->run->side,
                 run_info_scale(job->run->named.info));
    return true;
}

static struct pruner weigh_runs(const struct builder *builder, const struct build_options *options)
{
    struct weighing weighing = {{builder->tree, builder->shape}};
    size_t stacks = 0;
    ARRAY_EACH (run, builder->runs) {
        if (run->named.info->header.measure == options->measure) {
            ARRAY_PUSH(weighing.builder.runs, *run);
            stacks += run->named.info->run->stacks.count;
        }
    }
    weighing.pruner = pruner_make(options->least_share, stacks);
    pipeline_run(&(struct pipeline){&weighing, sizeof(struct job), take_job, find_branches, weigh_branches,
                                    release_job},
                 builder->tree->catalog->cores);
    free(weighing.builder.runs.items);
    free(weighing.builder.rest.callers.items);
    return weighing.pruner;
}

static bool *find_focus(const struct catalog *catalog, const pattern_list *focus)
{
    bool *in_focus = memory_zeroed(catalog->names.count, sizeof *in_focus);
    for (uint32_t name = 0; name < catalog->names.count; name++)
        in_focus[name] = pattern_list_finds(focus, catalog_text(catalog, name));
    return in_focus;
}

/* About a node for each frame, so that the tree can take the memory that reading left, and need not move. */
static void reserve_nodes(struct tree *tree, const struct builder *builder)
{
    enum { MOST = 4000000 };
    size_t expected = 0;
    ARRAY_EACH (run, builder->runs)
        expected += run->named.info->run->frames.count * 9 / 8;
    expected = expected < MOST ? expected : MOST;
    ARRAY_RESERVE(tree->nodes, expected);
    ARRAY_RESERVE(tree->cells, expected);
}

static void add_runs(struct tree *tree, struct catalog *catalog, const struct plan *plan,
                     const struct build_options *options)
{
    bool grouped = !options->focus && options->stacks.threads != THREADS_NONE;
    struct builder builder = {tree,
                              {.by_role = grouped && plan->form.jvm,
                               .by_thread = grouped,
                               .reverse = options->reverse,
                               .matches = options->focus ? NULL : plan->matches}};
    for (enum role role = 0; role < ROLE_COUNT; role++)
        builder.shape.role_names[role] = catalog_plain_name(catalog, role_terms[role].label);
    for (int side = 0; side < plan->sides; side++) {
        for (measure_id measure = 0; measure < MOST_MEASURES; measure++) {
            tree->columns[side][measure].unit = plan->columns[side][measure].unit;
            ARRAY_EACH (run, plan->columns[side][measure].runs)
                ARRAY_PUSH(builder.runs, (struct planned_run){side, named_run_make(catalog, run, plan->form,
                                                                                   options->stacks)});
        }
    }
    bool *in_focus = options->focus ? find_focus(catalog, options->focus) : NULL;
    builder.shape.in_focus = in_focus;
    if (options->reverse)
        builder.pruner = weigh_runs(&builder, options);
    reserve_nodes(tree, &builder);
    tree_writer_init(&builder.writer, tree);
    pipeline_run(
        &(struct pipeline){&builder, sizeof(struct job), take_job, find_branches, add_branches, release_job},
        catalog->cores);
    tree_writer_free(&builder.writer);
    free(builder.runs.items);
    free(builder.rest.callers.items);
    free(builder.pool_members.items);
    free(builder.pruner.counters);
    free(in_focus);
}

static bool has_leaves(const struct tree *tree)
{
    for (int i = 0; i < tree->sides * MOST_MEASURES; i++)
        if (tree->columns[i / MOST_MEASURES][i % MOST_MEASURES].leaves.count)
            return true;
    return false;
}

int tree_build(struct tree *tree, struct catalog *catalog, const struct plan *plan,
               const struct build_options *options, struct error *err)
{
    *tree = (struct tree){.catalog = catalog,
                          .sides = plan->sides,
                          .form = plan->form,
                          .matches = plan->matches,
                          .show_idle = options->show_idle};
    memcpy(tree->facts, plan->facts, sizeof tree->facts);
    memcpy(tree->cut_short, plan->cut_short, sizeof tree->cut_short);
    memcpy(tree->runs_unused, plan->runs_unused, sizeof tree->runs_unused);
    memcpy(tree->sums, plan->sums, sizeof tree->sums);
    timelines_start(tree->timelines, plan);
    ARRAY_PUSH(tree->nodes, (struct node){.name = catalog_plain_name(catalog, "all"), .kind = NODE_ROOT});
    ARRAY_PUSH(tree->cells, (struct cell){0});
    add_runs(tree, catalog, plan, options);
    if (catalog_check_patterns(catalog, err) < 0 ||
        (options->focus && pattern_list_check(options->focus, err) < 0))
        return -1;
    if (!plan_has_profile(plan, BEFORE) && !plan_has_profile(plan, AFTER))
        return 0;
    if (!has_leaves(tree))
        return error_set(err, "no stack is left after --include and --exclude; check the patterns");
    return tree->nodes.count > 1
               ? 0
               : error_set(err, "no frame matches --focus; names are dotted, as in java.lang.Thread.run");
}
