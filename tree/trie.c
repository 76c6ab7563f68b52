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
    free(trie->paths.items);
    hash_index_free(&trie->index);
}

uint32_t trie_add(struct trie *trie, uint32_t parent, uint32_t spelling, uint64_t path)
{
    uint32_t node = (uint32_t)trie->nodes.count;
    ARRAY_PUSH(trie->nodes, (struct trie_node){.path = path, .parent = parent, .spelling = spelling});
    hash_index_add(&trie->index, path, node);
    return node;
}

static uint64_t extend_path(uint64_t path, uint32_t spelling)
{
    return hash_pair(path, hash_bytes(&spelling, sizeof spelling));
}

uint32_t trie_child(struct trie *trie, uint32_t parent, uint32_t spelling)
{
    uint64_t path = extend_path(trie->nodes.items[parent].path, spelling);
    uint32_t node = trie_find(trie, path);
    return node ? node : trie_add(trie, parent, spelling, path);
}

uint32_t trie_descend(struct trie *trie, const uint32_t *spellings, size_t depth)
{
    enum { PREFETCH_FRAMES = 8 };
    ARRAY_RESERVE(trie->paths, depth);
    uint64_t *paths = trie->paths.items;
    for (size_t i = 0; i < depth; i++) {
        paths[i] = extend_path(i ? paths[i - 1] : 0, spellings[i]);
        if (i + PREFETCH_FRAMES >= depth)
            hash_index_prefetch(&trie->index, paths[i]);
    }
    uint32_t node = 0;
    size_t known = depth;
    for (; known && !(node = trie_find(trie, paths[known - 1])); known--)
        if (known > PREFETCH_FRAMES)
            hash_index_prefetch(&trie->index, paths[known - 1 - PREFETCH_FRAMES]);
    for (; known < depth; known++)
        node = trie_add(trie, node, spellings[known], paths[known]);
    return node;
}

int trie_check_limits(const struct trie *trie, const struct recording *recording, struct error *err)
{
    static const char remedy[] = "record for less time, or at a longer interval";
    if (trie->nodes.count > LIMIT_NODES)
        return error_set(err, "%s: more than %u distinct call paths; %s", recording->path, LIMIT_NODES,
                         remedy);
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

struct links {
    uint32_t first_child, next_sibling;
};

/* Branches with no weight are left out. */
static struct links *link_weighted_nodes(const struct trie *trie)
{
    struct links *links = memory_zeroed(trie->nodes.count, sizeof *links);
    for (uint32_t node = (uint32_t)trie->nodes.count - 1; node > 0; node--) {
        const struct trie_node *child = &trie->nodes.items[node];
        if (child->weight > 0 || links[node].first_child) {
            links[node].next_sibling = links[child->parent].first_child;
            links[child->parent].first_child = node;
        }
    }
    return links;
}

/* Paths are no longer needed, so each weighted node's is replaced by the place of its stack. */
static uint32_t write_depth_first(struct trie *trie, struct run *run)
{
    struct trie_node *nodes = trie->nodes.items;
    struct links *links = link_weighted_nodes(trie);
    uint32_t depth = 0, shared = 0, deepest = 0;
    run->frames.items =
        memory_grow(NULL, &run->frames.capacity, trie->nodes.count, sizeof *run->frames.items);
    for (uint32_t node = 0;;) {
        if (nodes[node].weight > 0) {
            nodes[node].path = run->stacks.count;
            ARRAY_PUSH(run->stacks, (struct run_stack){shared, depth, nodes[node].weight});
            run->total += nodes[node].weight;
            shared = depth;
            deepest = depth > deepest ? depth : deepest;
        }
        if (links[node].first_child) {
            node = links[node].first_child;
            depth++;
        } else {
            for (; node && !links[node].next_sibling; depth--)
                node = nodes[node].parent;
            if (!node)
                break;
            node = links[node].next_sibling;
            shared = depth - 1;
        }
        run->frames.items[run->frames.count++] = nodes[node].spelling;
    }
    free(links);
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
        moment->stack = (uint32_t)trie->nodes.items[moment->stack].path;
    if (!(run->total <= LIMIT_TOTAL))
        return error_set(err, "%s: the counts add up to more than 2^63; divide them by a common factor",
                         recording->path);
    return 0;
}
