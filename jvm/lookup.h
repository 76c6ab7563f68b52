/* Finds the frame rules that match a name, in one walk down a trie of their patterns. */
#pragma once

#include <stdbool.h>

#include "jvm/frame_rules.h"

struct lookup;

struct meaning {
    uint32_t traits;
    uint8_t activity; /* ACTIVITY_OTHER when the name implies none */
    uint8_t origin, clues;
    uint8_t thread_rule; /* 1 to 127: the row of frame_rules that names its thread; 0 for none */
};

struct lookup *lookup_new(void);
void lookup_free(struct lookup *lookup);

/* `name` is dotted and has no signature. Java that no rule claims is ORIGIN_OWN. */
struct meaning lookup_meaning(const struct lookup *lookup, const char *name, bool java);
