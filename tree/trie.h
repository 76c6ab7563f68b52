/*
 * Stacks merged by their common starts. Node 0 is the root. Each node also has a 64-bit hash of its whole
 * path, with which a reader of text can jump to near the end of a known stack without visiting its frames.
 * Most nodes directly follow their parent in the array, and only a few of those are indexed, which keeps the
 * index in the cache.
 */
#pragma once

#include "base/hash_index.h"

struct trie_node {
    uint32_t parent, frame;
    double weight; /* of the stack that ends here */
};

struct trie_visit {
    uint64_t path;
    uint32_t frame, node;
};

struct trie {
    ARRAY(struct trie_node) nodes;
    ARRAY(uint64_t) paths; /* by node */
    struct hash_index index;
    ARRAY(struct trie_visit) trail; /* of the last trie_descend */
};

void trie_init(struct trie *trie);
void trie_free(struct trie *trie);

/* Find or add a child. */
uint32_t trie_child(struct trie *trie, uint32_t parent, uint32_t frame);

/* The same for a whole stack, outermost first, starting where it leaves the stack of the last call. */
uint32_t trie_descend(struct trie *trie, const uint32_t *frames, size_t depth);

/* Each node's first child and next sibling, in order of arrival; 0 for none. The trie can no longer grow. */
struct trie_link {
    uint32_t first_child, next_sibling;
};

struct trie_link *trie_link_nodes(struct trie *trie);

/*
 * The rest is for a reader that hashes paths itself, and then uses none of the above to add to the trie.
 * Nothing checks these hashes, so they need a key that the input cannot know.
 */

/* The node with this path hash if it is indexed, or 0. Go on from the deepest such node. */
static inline uint32_t trie_find(const struct trie *trie, uint64_t path)
{
    struct hash_probe probe = hash_index_probe(&trie->index, path);
    for (uint32_t node; hash_index_next(&trie->index, &probe, &node);)
        if (trie->paths.items[node] == path)
            return node;
    return 0;
}

/* The child with this path hash if it directly follows its parent, or 0. */
static inline uint32_t trie_next(const struct trie *trie, uint32_t parent, uint64_t path)
{
    return parent + 1 < trie->paths.count && trie->paths.items[parent + 1] == path ? parent + 1 : 0;
}

/* Add a child that neither of those found. */
uint32_t trie_add(struct trie *trie, uint32_t parent, uint32_t frame, uint64_t path);

/* Start to load the place of a path in the index, and then the node that is there, if there is one. */
static inline void trie_prefetch(const struct trie *trie, uint64_t path)
{
    hash_index_prefetch(&trie->index, path);
}

static inline bool trie_prefetch_hit(const struct trie *trie, uint64_t path)
{
    struct hash_probe probe = hash_index_probe(&trie->index, path);
    uint32_t node;
    if (!hash_index_next(&trie->index, &probe, &node))
        return false;
    memory_prefetch(&trie->paths.items[node]);
    memory_prefetch(&trie->nodes.items[node]);
    return true;
}
