/*
 * The trie in which a reader gathers a run. A node is known by a 64-bit hash of its whole path, so a reader
 * can jump to near the end of a known stack without visiting its frames. Most nodes directly follow their
 * parent in the array, and only a few of those are indexed, which keeps the index in the cache. Node 0 is the
 * root.
 */
#pragma once

#include "base/error.h"
#include "tree/run.h"

struct trie_node {
    union {
        uint64_t path;
        struct {
            uint32_t frames, stacks; /* while the run is written out; see trie.c */
        };
    };
    uint32_t parent, spelling;
    double weight; /* of the stack that ends here */
};

struct trie_visit {
    uint64_t path;
    uint32_t spelling, node;
};

struct trie {
    ARRAY(struct trie_node) nodes;
    struct hash_index index;
    moment_list moments;
    ARRAY(struct trie_visit) trail; /* of the last trie_descend */
};

void trie_init(struct trie *trie);
void trie_free(struct trie *trie);

/* The node with this path hash if it is indexed, or 0. Go on from the deepest such node with trie_step. */
static inline uint32_t trie_find(const struct trie *trie, uint64_t path)
{
    struct hash_probe probe = hash_index_probe(&trie->index, path);
    for (uint32_t node; hash_index_next(&trie->index, &probe, &node);)
        if (trie->nodes.items[node].path == path)
            return node;
    return 0;
}

static inline bool trie_continues(const struct trie *trie, uint32_t parent, uint64_t path)
{
    return parent + 1 < trie->nodes.count && trie->nodes.items[parent + 1].path == path;
}

/* Find or add a child that trie_find does not have. */
uint32_t trie_step(struct trie *trie, uint32_t parent, uint32_t spelling, uint64_t path);

/* Find or add a child, for a trie that is built frame by frame and not from hashed text. */
uint32_t trie_child(struct trie *trie, uint32_t parent, uint32_t spelling);

/* The same for a whole stack, outermost first, starting where it leaves the stack of the last call. */
uint32_t trie_descend(struct trie *trie, const uint32_t *spellings, size_t depth);

/* Whether the trie and the recording's names are within tree/limits.h. A reader asks as it goes. */
int trie_check_limits(const struct trie *trie, const struct recording *recording, struct error *err);

/* The error for more than LIMIT_NODES call paths. */
int trie_refuse_paths(const struct recording *recording, struct error *err);

/* Append the weighted stacks to the recording as a run. Afterwards the trie can only be freed. */
int trie_finish(struct trie *trie, struct run_header header, struct recording *recording, struct error *err);
