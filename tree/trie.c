#include "tree/trie.h"

#include "tree/limits.h"

void trie_init(struct trie *trie)
{
    *trie = (struct trie){0};
    hash_index_init(&trie->index);
    ARRAY_PUSH(trie->nodes, (struct trie_node){0});
}

void trie_free(struct trie *trie)
{
    free(trie->nodes.items);
    free(trie->moments.items);
    free(trie->trail.items);
    hash_index_free(&trie->index);
}

uint32_t trie_step(struct trie *trie, uint32_t parent, uint32_t spelling, uint64_t path)
{
    enum { LONGEST_UNINDEXED = 16 };
    if (trie_continues(trie, parent, path))
        return parent + 1;
    uint32_t node = (uint32_t)trie->nodes.count;
    ARRAY_PUSH(trie->nodes, (struct trie_node){.path = path, .parent = parent, .spelling = spelling});
    if (node != parent + 1 || node % LONGEST_UNINDEXED == 0)
        hash_index_add(&trie->index, path, node);
    return node;
}

static uint64_t extend_path(uint64_t path, uint32_t spelling)
{
    return hash_pair(path, hash_bytes(&spelling, sizeof spelling));
}

static uint32_t find_or_step(struct trie *trie, uint32_t parent, uint32_t spelling, uint64_t path)
{
    bool may_have_others = parent + 1 < trie->nodes.count && !trie_continues(trie, parent, path);
    uint32_t node = may_have_others ? trie_find(trie, path) : 0;
    return node ? node : trie_step(trie, parent, spelling, path);
}

uint32_t trie_child(struct trie *trie, uint32_t parent, uint32_t spelling)
{
    return find_or_step(trie, parent, spelling, extend_path(trie->nodes.items[parent].path, spelling));
}

uint32_t trie_descend(struct trie *trie, const uint32_t *spellings, size_t depth)
{
    ARRAY_RESERVE(trie->trail, depth);
    struct trie_visit *trail = trie->trail.items;
    size_t shared = 0;
    for (size_t most = depth < trie->trail.count ? depth : trie->trail.count;
         shared < most && trail[shared].spelling == spellings[shared];)
        shared++;
    struct trie_visit at = shared ? trail[shared - 1] : (struct trie_visit){0};
    for (size_t i = shared; i < depth; i++) {
        trail[i].path = at.path = extend_path(at.path, spellings[i]);
        trail[i].spelling = spellings[i];
        hash_index_prefetch(&trie->index, at.path);
    }
    for (size_t i = shared; i < depth; i++)
        trail[i].node = at.node = find_or_step(trie, at.node, spellings[i], trail[i].path);
    trie->trail.count = depth;
    return at.node;
}

static const char remedy[] = "record for less time, or at a longer interval";

int trie_refuse_paths(const struct recording *recording, struct error *err)
{
    return error_set(err, "%s: more than %u distinct call paths; %s", recording->path, LIMIT_NODES, remedy);
}

int trie_check_limits(const struct trie *trie, const struct recording *recording, struct error *err)
{
    if (trie->nodes.count > LIMIT_NODES)
        return trie_refuse_paths(recording, err);
    if (trie->moments.count > LIMIT_TIMED_SAMPLES)
        return error_set(err, "%s: more than %u samples; read a part of it with --from and --to",
                         recording->path, LIMIT_TIMED_SAMPLES);
    if (recording->spellings.strings.count > LIMIT_NAMES)
        return error_set(err, "%s: more than %u distinct names; %s", recording->path, LIMIT_NAMES, remedy);
    if (recording->spellings.bytes > LIMIT_NAME_BYTES)
        return error_set(err, "%s: more than %u MB of distinct names; %s", recording->path,
                         LIMIT_NAME_BYTES >> 20, remedy);
    return 0;
}

/* Branches with no weight count nothing, and so are left out. */
static void count_subtrees(struct trie_node *nodes, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        nodes[i].frames = 0;
        nodes[i].stacks = nodes[i].weight > 0;
    }
    for (size_t i = count - 1; i > 0; i--) {
        struct trie_node *parent = &nodes[nodes[i].parent];
        nodes[i].frames += nodes[i].stacks > 0;
        parent->frames += nodes[i].frames;
        parent->stacks += nodes[i].stacks;
    }
}

/*
 * Walking the trie would miss the cache at every branch. Instead each node, in the order of the array, takes
 * the next free places in its parent's range: its counts turn into the next free places in its own. Its
 * `parent` turns into its depth, and its `spelling` into the place of its stack.
 */
static void place_nodes(struct trie_node *nodes, size_t count, struct run *run)
{
    for (size_t i = 0; i < count; i++) {
        struct trie_node *node = &nodes[i], *parent = &nodes[node->parent];
        uint32_t frames = node->frames, stacks = node->stacks;
        node->frames = node->stacks = 0;
        if (i && stacks) {
            run->frames.items[parent->frames] = node->spelling;
            node->frames = parent->frames + 1;
            node->stacks = parent->stacks;
            node->parent = parent->parent + 1;
            parent->frames += frames;
            parent->stacks += stacks;
        }
        node->spelling = node->stacks;
        if (node->weight > 0) /* for now, `shared` is where its frames end */
            run->stacks.items[node->stacks++] = (struct run_stack){node->frames, node->parent, node->weight};
    }
}

static uint32_t write_depth_first(struct trie *trie, struct run *run)
{
    struct trie_node *root = trie->nodes.items;
    count_subtrees(root, trie->nodes.count);
    run->frames.count = run->frames.capacity = root->frames;
    run->stacks.count = run->stacks.capacity = root->stacks;
    run->frames.items = memory_resize(NULL, root->frames, sizeof *run->frames.items);
    run->stacks.items = memory_zeroed(root->stacks, sizeof *run->stacks.items);
    place_nodes(root, trie->nodes.count, run);
    uint32_t written = 0, deepest = 0;
    ARRAY_EACH (stack, run->stacks) {
        uint32_t end = stack->shared;
        stack->shared = stack->depth - (end - written);
        written = end;
        deepest = stack->depth > deepest ? stack->depth : deepest;
        run->total += stack->weight;
    }
    return deepest;
}

int trie_finish(struct trie *trie, struct run_header header, struct recording *recording, struct error *err)
{
    hash_index_free(&trie->index);
    ARRAY_PUSH(recording->runs, (struct run){.header = header});
    struct run *run = &ARRAY_LAST(recording->runs);
    if (write_depth_first(trie, run) > LIMIT_DEPTH)
        return error_set(err, "%s: a stack is more than %u frames deep; record with a lower jstackdepth",
                         recording->path, LIMIT_DEPTH);
    run->moments = trie->moments;
    trie->moments = (moment_list){0};
    ARRAY_EACH (moment, run->moments)
        moment->stack = trie->nodes.items[moment->stack].spelling;
    if (!(run->total <= LIMIT_TOTAL))
        return error_set(err, "%s: the counts add up to more than 2^63; divide them by a common factor",
                         recording->path);
    return 0;
}
