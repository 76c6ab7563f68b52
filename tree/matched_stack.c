#include "tree/matched_stack.h"

/* The first frame from `start` on that is kept. */
static size_t skip_wrapper(const struct stack *stack, size_t start, const struct catalog *catalog,
                           const struct matches *matches)
{
    struct call call = {start ? matches_name(matches, stack->frames[start - 1].name) : INTERN_NONE};
    for (size_t i = start, reach = WRAPPER_REACH; i < stack->depth && reach; i++) {
        call.callee = matches_name(matches, stack->frames[i].name);
        enum standing standing = matches_standing(matches, call.callee);
        if (standing == STANDING_LONE || catalog->names.items[call.callee].awaited)
            break;
        if (!standing && intern_find(&matches->calls, (const char *)&call, sizeof call) != INTERN_NONE)
            return i;
        reach = standing ? WRAPPER_REACH : reach - 1;
    }
    return start;
}

void stack_apply_matches(struct stack *stack, const struct named_run *named, const struct matches *matches,
                         struct matched_frames *last)
{
    size_t depth = 0, shared = 0;
    bool follows_wrapper = false;
    ARRAY_RESERVE(last->frames, stack->depth);
    for (size_t i = 0; i < stack->depth; i++) {
        if (!follows_wrapper && matches_standing(matches, stack->frames[i].name) >= STANDING_WRAPPER)
            i = skip_wrapper(stack, i, named->catalog, matches);
        struct frame frame = stack->frames[i];
        enum standing standing = matches_standing(matches, frame.name);
        follows_wrapper = standing >= STANDING_WRAPPER;
        if (standing == STANDING_NEEDLESS && (depth || i + 1 < stack->depth))
            continue;
        frame.name = matches_name(matches, frame.name);
        struct frame *old = &last->frames.items[depth];
        shared += shared == depth && depth < last->frames.count && old->name == frame.name &&
                  old->type == frame.type && old->activity == frame.activity;
        *old = frame;
        depth++;
    }
    stack->frames = last->frames.items;
    stack->depth = last->frames.count = depth;
    stack->shared = shared;
    stack->method = matches_name(matches, stack->method);
    stack->caller = matches_name(matches, stack->caller);
}
