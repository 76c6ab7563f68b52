/*
 * The trie in which a reader gathers a run. A node is found by a 64-bit hash of its whole path, so a reader
 * can jump to the end of a known stack without visiting its frames. Node 0 is the root, whose hash is 0.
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

struct trie {
    ARRAY(struct trie_node) nodes;
    struct hash_index index;
    moment_list moments;
    ARRAY(uint64_t) paths; /* for trie_descend */
};

void trie_init(struct trie *trie);
void trie_free(struct trie *trie);

/* The node with this path hash, or 0. */
static inline uint32_t trie_find(const struct trie *trie, uint64_t path)
{
    struct hash_probe probe = hash_index_probe(&trie->index, path);
    for (uint32_t node; hash_index_next(&trie->index, &probe, &node);)
        if (trie->nodes.items[node].path == path)
            return node;
    return 0;
}

uint32_t trie_add(struct trie *trie, uint32_t parent, uint32_t spelling, uint64_t path);

/* Find or add a child, for a trie that is built frame by frame and not from hashed text. */
uint32_t trie_child(struct trie *trie, uint32_t parent, uint32_t spelling);

/* The same for a whole stack, outermost first, but looking only at the frames that are new. */
uint32_t trie_descend(struct trie *trie, const uint32_t *spellings, size_t depth);

/* Whether the trie and the recording's names are within tree/limits.h. A reader asks as it goes. */
int trie_check_limits(const struct trie *trie, const struct recording *recording, struct error *err);

/* Append the weighted stacks to the recording as a run. Afterwards the trie can only be freed. */
int trie_finish(struct trie *trie, struct run_header header, struct recording *recording, struct error *err);
