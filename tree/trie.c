#include "tree/trie.h"

void trie_init(struct trie *trie)
{
    *trie = (struct trie){0};
    hash_index_init(&trie->index);
    ARRAY_PUSH(trie->nodes, (struct trie_node){0});
    ARRAY_PUSH(trie->paths, 0);
}

void trie_free(struct trie *trie)
{
    free(trie->nodes.items);
    free(trie->paths.items);
    free(trie->trail.items);
    hash_index_free(&trie->index);
    *trie = (struct trie){0};
}

uint32_t trie_add(struct trie *trie, uint32_t parent, uint32_t frame, uint64_t path)
{
    enum { LONGEST_UNINDEXED = 16 };
    uint32_t node = (uint32_t)trie->nodes.count;
    ARRAY_PUSH(trie->nodes, (struct trie_node){parent, frame});
    ARRAY_PUSH(trie->paths, path);
    if (node != parent + 1 || node % LONGEST_UNINDEXED == 0)
        hash_index_add(&trie->index, path, node);
    return node;
}

static uint64_t extend_path(uint64_t path, uint32_t frame)
{
    return hash_pair(path, hash_bytes(&frame, sizeof frame));
}

static bool is_child(const struct trie *trie, uint32_t node, uint32_t parent, uint32_t frame)
{
    return trie->nodes.items[node].parent == parent && trie->nodes.items[node].frame == frame;
}

static uint32_t find_or_add(struct trie *trie, uint32_t parent, uint32_t frame, uint64_t path)
{
    if (parent + 1 < trie->nodes.count) {
        if (is_child(trie, parent + 1, parent, frame))
            return parent + 1;
        struct hash_probe probe = hash_index_probe(&trie->index, path);
        for (uint32_t node; hash_index_next(&trie->index, &probe, &node);)
            if (is_child(trie, node, parent, frame))
                return node;
    }
    return trie_add(trie, parent, frame, path);
}

uint32_t trie_child(struct trie *trie, uint32_t parent, uint32_t frame)
{
    return find_or_add(trie, parent, frame, extend_path(trie->paths.items[parent], frame));
}

uint32_t trie_descend(struct trie *trie, const uint32_t *frames, size_t depth)
{
    ARRAY_RESERVE(trie->trail, depth);
    struct trie_visit *trail = trie->trail.items;
    size_t shared = 0;
    for (size_t most = depth < trie->trail.count ? depth : trie->trail.count;
         shared < most && trail[shared].frame == frames[shared];)
        shared++;
    struct trie_visit at = shared ? trail[shared - 1] : (struct trie_visit){0};
    for (size_t i = shared; i < depth; i++) {
        trail[i].path = at.path = extend_path(at.path, frames[i]);
        trail[i].frame = frames[i];
        trie_prefetch(trie, at.path);
    }
    for (size_t i = shared; i < depth; i++)
        trail[i].node = at.node = find_or_add(trie, at.node, frames[i], trail[i].path);
    trie->trail.count = depth;
    return at.node;
}

struct trie_link *trie_link_nodes(struct trie *trie)
{
    hash_index_free(&trie->index);
    free(trie->paths.items);
    trie->paths.items = NULL;
    struct trie_link *links = memory_zeroed(trie->nodes.count, sizeof *links);
    for (uint32_t node = (uint32_t)trie->nodes.count - 1; node > 0; node--) {
        struct trie_link *parent = &links[trie->nodes.items[node].parent];
        links[node].next_sibling = parent->first_child;
        parent->first_child = node;
    }
    return links;
}
