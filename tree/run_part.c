#include "tree/run_part.h"

enum { PART_FRAMES = 8192 };

static void set_callers(struct run_part *part, size_t kept, const uint32_t *frames, size_t count)
{
    ARRAY_RESERVE(part->callers, kept + count);
    if (count)
        memcpy(part->callers.items + kept, frames, count * sizeof *frames);
    part->callers.count = kept + count;
}

bool run_part_take(struct run_part *rest, struct run_part *part, bool unshared)
{
    const struct run *run = rest->run;
    if (!run)
        return false;
    *part = (struct run_part){run, rest->first_stack, rest->end_stack, rest->first_frame, part->callers};
    set_callers(part, 0, rest->callers.items, rest->callers.count);
    /* Callers are read again for each part, so deep stacks make longer parts. */
    size_t most = PART_FRAMES + 4 * rest->callers.count;
    for (size_t frames = 0; rest->first_stack < rest->end_stack && frames < most;) {
        struct run_stack stack = run->stacks.items[rest->first_stack++];
        set_callers(rest, stack.shared, run->frames.items + rest->first_frame, stack.depth - stack.shared);
        rest->first_frame += stack.depth - stack.shared;
        frames += unshared ? stack.depth : stack.depth - stack.shared;
    }
    if (rest->first_stack < rest->end_stack)
        rest->callers.count = run->stacks.items[rest->first_stack].shared;
    else
        rest->run = NULL;
    part->end_stack = rest->first_stack;
    return true;
}
