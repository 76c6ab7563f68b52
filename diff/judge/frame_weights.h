/* What each method holds, with its callees, in each run of a trial. */
#pragma once

#include "diff/judge/trial_state.h"

static inline bool counts_toward_frames(const struct leaf *leaf)
{
    return leaf->class.role < FRAME_ROLES && !leaf->class.stalled;
}

struct frame_weight {
    double weight;
    uint32_t slot, run;
};

typedef ARRAY(struct frame_weight) frame_weights;

/* The inclusive weight of each frame in each run, within the owner's leaves. */
frame_weights count_frames(const struct trial *trial, uint8_t owner, const uint32_t *ends);
