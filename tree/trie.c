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
    hash_index_free(&trie->index);
}

uint32_t trie_add(struct trie *trie, uint32_t parent, uint32_t spelling, uint64_t path)
{
    uint32_t node = (uint32_t)trie->nodes.count;
    ARRAY_PUSH(trie->nodes, (struct trie_node){.path = path, .parent = parent, .spelling = spelling});
    hash_index_add(&trie->index, path, node);
    return node;
}

uint32_t trie_child(struct trie *trie, uint32_t parent, uint32_t spelling)
{
    uint64_t path = hash_pair(trie->nodes.items[parent].path, hash_bytes(&spelling, sizeof spelling));
    uint32_t node = trie_find(trie, path);
    return node ? node : trie_add(trie, parent, spelling, path);
}

int trie_check_limits(const struct trie *trie, const struct recording *recording, struct error *err)
{
    static const char remedy[] = "record for less time, or at a longer interval";
    if (trie->nodes.count > LIMIT_NODES)
        return error_set(err, "%s: more than %u distinct call paths; %s", recording->path, LIMIT_NODES,
                         remedy);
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

static uint32_t write_depth_first(const struct trie *trie, struct run *run)
{
    const struct trie_node *nodes = trie->nodes.items;
    struct links *links = link_weighted_nodes(trie);
    uint32_t depth = 0, shared = 0, deepest = 0;
    run->frames.items =
        memory_grow(NULL, &run->frames.capacity, trie->nodes.count, sizeof *run->frames.items);
    for (uint32_t node = 0;;) {
        if (nodes[node].weight > 0) {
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
    if (!(run->total <= LIMIT_TOTAL))
        return error_set(err, "%s: the counts add up to more than 2^63; divide them by a common factor",
                         recording->path);
    return 0;
}
