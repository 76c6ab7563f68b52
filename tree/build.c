/*
 * Stacks arrive in depth-first order, so the builder keeps the previous stack's path open. A step of the path
 * gathers the weight of everything above it, and writes its cell once, when the path leaves it.
 */
#include "tree/build.h"

struct step {
    uint32_t node;
    uint8_t type;
    double weight;
};

struct builder {
    struct tree *tree;
    struct catalog *catalog;
    const struct build_options *options;
    struct hash_index later_children; /* most nodes have one child, which needs no index */
    uint32_t role_names[ROLE_COUNT];
    ARRAY(uint32_t) pool_members;
    ARRAY(int8_t) in_focus; /* by name; -1 until asked */

    int side;
    enum measure measure;
    ARRAY(struct step) path;
    size_t frames_start; /* in path */
    enum role role;
    enum state state;
    uint32_t thread;
};

static uint32_t find_child(const struct builder *builder, uint32_t parent, uint32_t name)
{
    const struct node *nodes = builder->tree->nodes.items;
    uint32_t first = nodes[parent].first_child;
    if (!first || nodes[first].name == name)
        return first;
    struct hash_probe probe = hash_index_probe(&builder->later_children, hash_pair(parent, name));
    for (uint32_t node; hash_index_next(&builder->later_children, &probe, &node);)
        if (nodes[node].parent == parent && nodes[node].name == name)
            return node;
    return 0;
}

static uint32_t add_child(struct builder *builder, struct node child)
{
    struct tree *tree = builder->tree;
    uint32_t node = (uint32_t)tree->nodes.count, first = tree->nodes.items[child.parent].first_child;
    if (first) {
        child.next_sibling = tree->nodes.items[first].next_sibling;
        tree->nodes.items[first].next_sibling = node;
        hash_index_add(&builder->later_children, hash_pair(child.parent, child.name), node);
    } else {
        tree->nodes.items[child.parent].first_child = node;
    }
    ARRAY_PUSH(tree->nodes, child);
    return node;
}

static void enter(struct builder *builder, enum node_kind kind, struct frame frame)
{
    uint32_t parent = ARRAY_LAST(builder->path).node, node = find_child(builder, parent, frame.name);
    if (!node)
        node = add_child(
            builder,
            (struct node){.parent = parent, .name = frame.name, .kind = kind, .role = builder->role});
    /* The lowest wins, so that the order of stacks does not decide. */
    uint8_t *activity = &builder->tree->nodes.items[node].activity;
    if (!*activity || (frame.activity && frame.activity < *activity))
        *activity = frame.activity;
    ARRAY_PUSH(builder->path, (struct step){node, frame.type, 0});
}

static void add_to_cell(struct builder *builder, struct step step)
{
    struct tree *tree = builder->tree;
    uint32_t *first = &tree->nodes.items[step.node].first_cell;
    struct cell added = {step.weight,      *first,    (uint8_t)builder->side,
                         builder->measure, step.type, builder->state};
    /* A column's cells are the newest, so they come first. */
    for (uint32_t at = *first; at; at = tree->cells.items[at].next) {
        struct cell *cell = &tree->cells.items[at];
        if (cell->side != added.side || cell->measure != added.measure)
            break;
        if (cell->type == added.type && cell->state == added.state) {
            cell->weight += step.weight;
            return;
        }
    }
    *first = (uint32_t)tree->cells.count;
    ARRAY_PUSH(tree->cells, added);
}

static void leave_until(struct builder *builder, size_t depth)
{
    while (builder->path.count > depth) {
        struct step step = builder->path.items[--builder->path.count];
        add_to_cell(builder, step);
        if (builder->path.count)
            ARRAY_LAST(builder->path).weight += step.weight;
    }
}

static void open_thread(struct builder *builder, const struct stack *stack)
{
    leave_until(builder, 0);
    builder->role = stack->class.role;
    builder->state = stack->class.state;
    builder->thread = stack->thread;
    ARRAY_PUSH(builder->path, (struct step){0, FRAME_NATIVE, 0});
    bool grouped = !builder->options->focus && builder->options->stacks.threads != THREADS_NONE;
    if (grouped && builder->tree->form.jvm)
        enter(builder, NODE_ROLE,
              (struct frame){.name = builder->role_names[builder->role], .type = FRAME_NATIVE});
    if (grouped && stack->thread != INTERN_NONE)
        enter(builder, NODE_THREAD, (struct frame){.name = stack->thread, .type = FRAME_NATIVE});
    builder->frames_start = builder->path.count;
}

static uint32_t add_stack(struct builder *builder, const struct stack *stack, double weight)
{
    bool reverse = builder->options->reverse;
    size_t shared = reverse ? 0 : stack->shared;
    if (!builder->path.count || stack->class.role != builder->role || stack->class.state != builder->state ||
        stack->thread != builder->thread) {
        open_thread(builder, stack);
        shared = 0;
    }
    leave_until(builder, builder->frames_start + shared);
    bool is_jvm_work = stack->class.role > ROLE_APP && stack->class.state == STATE_RUNNING;
    for (size_t i = shared; i < stack->depth; i++) {
        struct frame frame = stack->frames[reverse ? stack->depth - 1 - i : i];
        if (is_jvm_work)
            frame.activity = stack->class.activity;
        enter(builder, NODE_FRAME, frame);
    }
    ARRAY_LAST(builder->path).weight += weight;
    return ARRAY_LAST(builder->path).node;
}

static bool is_in_focus(struct builder *builder, uint32_t name)
{
    while (builder->in_focus.count <= name)
        ARRAY_PUSH(builder->in_focus, -1);
    if (builder->in_focus.items[name] < 0)
        builder->in_focus.items[name] =
            (int8_t)pattern_list_finds(builder->options->focus, catalog_text(builder->catalog, name));
    return builder->in_focus.items[name];
}

static uint32_t add_focused_stack(struct builder *builder, struct stack stack, double weight)
{
    bool thread_matches = stack.thread != INTERN_NONE && is_in_focus(builder, stack.thread);
    for (; !thread_matches && stack.depth && !is_in_focus(builder, stack.frames->name); stack.depth--)
        stack.frames++;
    stack.shared = 0;
    return stack.depth ? add_stack(builder, &stack, weight) : 0;
}

static void count_pools(struct builder *builder, const struct interpreter *interpreter)
{
    const struct survey *survey = interpreter->survey;
    struct tree *tree = builder->tree;
    for (size_t i = 0; i < survey->threads.count; i++) {
        uint32_t role = find_child(builder, 0, builder->role_names[survey->threads.items[i].identity.role]);
        uint32_t node = role ? find_child(builder, role, interpreter->thread_names[i]) : 0;
        if (node && survey->threads.items[i].id >= 0)
            ARRAY_PUSH(builder->pool_members, node);
    }
    ARRAY_SORT(builder->pool_members, memory_compare_ids);
    for (size_t first = 0, end = 0; first < builder->pool_members.count; first = end) {
        uint32_t node = builder->pool_members.items[first];
        while (end < builder->pool_members.count && builder->pool_members.items[end] == node)
            end++;
        if (end - first > tree_pool_size(tree, node))
            ARRAY_PUSH(tree->pools, (struct pool){node, (uint32_t)(end - first)});
    }
    builder->pool_members.count = 0;
}

static void add_run(struct builder *builder, const struct survey *survey)
{
    struct column *column = &builder->tree->columns[builder->side][builder->measure];
    double scale = survey_scale(survey), kept = 0;
    struct column_run run = {
        .first_leaf = column->leaves.count, .quantum = survey->quantum * scale, .batch = survey->batch};
    ARRAY_RESERVE(column->leaves, column->leaves.count + survey->run->stacks.count);
    struct timeline *timeline = &builder->tree->timelines[builder->side];
    struct sample_class *classes = timeline_classes(timeline, survey);
    struct interpreter interpreter;
    interpreter_start(&interpreter, builder->catalog, survey, builder->tree->form, builder->options->stacks);
    for (const struct stack *stack; (stack = interpreter_next(&interpreter));) {
        double weight = stack->weight * scale;
        uint32_t node = builder->options->focus ? add_focused_stack(builder, *stack, weight)
                                                : add_stack(builder, stack, weight);
        ARRAY_PUSH(column->leaves, (struct leaf){weight, node, stack->method, stack->caller, stack->class});
        kept += stack->weight;
        if (classes)
            classes[interpreter.cursor.next_stack - 1] = stack->class;
    }
    if (classes)
        timeline_add(timeline, survey, classes);
    free(classes);
    leave_until(builder, 0);
    count_pools(builder, &interpreter);
    interpreter_free(&interpreter);
    run.end_leaf = column->leaves.count;
    ARRAY_PUSH(column->runs, run);
    column->filtered_out += (survey->run->total - kept) * scale;
}

static bool add_side(struct builder *builder, const struct plan *plan)
{
    bool has_samples = false;
    for (builder->measure = 0; builder->measure < MEASURE_COUNT; builder->measure++) {
        const struct plan_column *planned = &plan->columns[builder->side][builder->measure];
        struct column *column = &builder->tree->columns[builder->side][builder->measure];
        column->unit = planned->unit;
        ARRAY_EACH (run, planned->runs)
            add_run(builder, run);
        has_samples |= column->leaves.count > 0;
    }
    return has_samples;
}

int tree_build(struct tree *tree, struct catalog *catalog, const struct plan *plan,
               const struct build_options *options, struct error *err)
{
    *tree = (struct tree){
        .catalog = catalog, .sides = plan->sides, .form = plan->form, .show_idle = options->show_idle};
    memcpy(tree->facts, plan->facts, sizeof tree->facts);
    memcpy(tree->cut_short, plan->cut_short, sizeof tree->cut_short);
    memcpy(tree->runs_unused, plan->runs_unused, sizeof tree->runs_unused);
    timelines_start(tree->timelines, plan);
    ARRAY_PUSH(tree->nodes, (struct node){.name = catalog_plain_name(catalog, "all"), .kind = NODE_ROOT});
    ARRAY_PUSH(tree->cells, (struct cell){0});

    struct builder builder = {.tree = tree, .catalog = catalog, .options = options};
    hash_index_init(&builder.later_children);
    for (enum role role = 0; role < ROLE_COUNT; role++)
        builder.role_names[role] = catalog_plain_name(catalog, role_terms[role].label);
    bool has_samples = false;
    for (; builder.side < plan->sides; builder.side++)
        has_samples |= add_side(&builder, plan);
    hash_index_free(&builder.later_children);
    free(builder.path.items);
    free(builder.pool_members.items);
    free(builder.in_focus.items);
    if (!plan_has_profile(plan, BEFORE) && !plan_has_profile(plan, AFTER))
        return 0;
    if (!has_samples)
        return error_set(err, "no stack is left after --include and --exclude; check the patterns");
    return tree->nodes.count > 1
               ? 0
               : error_set(err, "no frame matches --focus; names are dotted, as in java.lang.Thread.run");
}
