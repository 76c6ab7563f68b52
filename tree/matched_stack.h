/* A stack as it is compared: under the after side's names, and without the wrappers round old work. */
#pragma once

#include "tree/interpret.h"

struct matched_frames {
    ARRAY(struct frame) frames; /* of the last stack */
};

/* Afterwards the stack's frames are those in `last`. */
void stack_apply_matches(struct stack *stack, const struct named_run *named, const struct matches *matches,
                         struct matched_frames *last);
