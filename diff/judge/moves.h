/* Work that another method now calls makes that one grow and the former shrink, though none came or went. */
#pragma once

#include "diff/judge/scores.h"

struct moves {
    bool *work;       /* by name: the callees that moved */
    bool *callers;    /* by feature: dismissed until that work is set aside */
    uint32_t example; /* the name of the first such caller, or INTERN_NONE */
};

struct moves moves_new(const struct trial *trial);
void moves_free(struct moves *moves);

/*
 * Dismiss a significant frame, and those that weigh the same, where the change is mostly work that another
 * frame lost or gained. Returns whether the anchor was dismissed.
 */
bool moves_explain(struct moves *moves, struct scores *scores, uint32_t anchor);

/* Set the moved work aside, as OWNER_MOVED, so that what is left of those frames, and only that, is tested.
 */
void moves_test_rest(const struct moves *moves, struct scores *scores);
