/* Cuts a run into parts that can be read on different cores. The cuts depend on the run alone. */
#pragma once

#include "tree/run.h"

struct run_part {
    const struct run *run;
    size_t first_stack, end_stack, first_frame;
    ARRAY(uint32_t) callers; /* the frames that its first stack shares with the one before */
};

static inline struct run_part run_part_whole(const struct run *run)
{
    return (struct run_part){run, 0, run->stacks.count};
}

/*
 * Move the start of `rest` to `part`, whose memory is reused. Even an empty run has one part. `unshared` says
 * that each stack will be spelled out in full, so that a part holds fewer.
 */
bool run_part_take(struct run_part *rest, struct run_part *part, bool unshared);
