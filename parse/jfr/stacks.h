/* A chunk's distinct stacks. Most samples repeat a stack, so each is spelled once, after all are in. */
#pragma once

#include "base/pipeline.h"
#include "parse/jfr/frames.h"
#include "tree/trie.h"

struct jfr_tally {
    uint64_t hash;
    struct jfr_stack stack;
    struct trie *trie;
    double weight, ticks;
    uint32_t node; /* this and `truncated` are set by jfr_stacks_plant */
    bool truncated;
};

struct jfr_stacks {
    ARRAY(struct jfr_tally) tallies;
    struct hash_index index;
};

void jfr_stacks_init(struct jfr_stacks *stacks);
void jfr_stacks_free(struct jfr_stacks *stacks);

/* The place in `tallies` of this stack of this trie, added if it is new. */
uint32_t jfr_stacks_find(struct jfr_stacks *stacks, struct jfr_stack stack, struct trie *trie);

/* Add each stack and its weight to its trie. */
int jfr_stacks_plant(struct jfr_stacks *stacks, struct jfr_speller *speller, struct cores *cores,
                     const struct recording *recording, struct error *err);
