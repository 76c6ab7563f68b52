#include "tree/cursor.h"

struct cursor cursor_start(const struct catalog *catalog, const struct run *run)
{
    return (struct cursor){.catalog = catalog, .run = run};
}

static void call(struct cursor_frame *frame, const struct cursor_frame *caller, uint32_t id,
                 const struct spelling *callee)
{
    bool starts = callee->traits & TRAIT_MAIN_METHOD && !(caller->traits & TRAIT_JAVA);
    bool is_caller = callee->origin > ORIGIN_JDK || (callee->origin && caller->origin <= ORIGIN_JDK);
    bool stays_parked = caller->parked && !(callee->traits & TRAIT_JAVA);
    frame->spelling = id;
    frame->traits = caller->traits | callee->traits | (starts ? TRAIT_STARTUP : 0);
    frame->method = callee->origin ? id : caller->method;
    frame->caller = is_caller ? id : caller->caller;
    frame->activity = callee->activity ? callee->activity : caller->activity;
    frame->origin = is_caller ? callee->origin : caller->origin;
    /* Only a CPU profile sees into the kernel. */
    frame->parked = (callee->traits & TRAIT_PARKED || stays_parked) && callee->type != FRAME_KERNEL;
    frame->thread_name = callee->thread ? callee->thread : caller->thread_name;
}

static void find_thread(struct cursor *cursor)
{
    cursor->thread = INTERN_NONE;
    for (cursor->lead = 0; cursor->lead < cursor->frames.count; cursor->lead++) {
        uint32_t id = cursor->frames.items[cursor->lead].spelling;
        enum lead lead = cursor->catalog->spellings.items[id].lead;
        if (lead == LEAD_THREAD && cursor->thread == INTERN_NONE)
            cursor->thread = id;
        else if (lead != LEAD_SCHEDULING)
            break;
    }
}

bool cursor_next(struct cursor *cursor)
{
    if (cursor->next_stack == cursor->run->stacks.count) {
        free(cursor->frames.items);
        cursor->frames.items = NULL;
        return false;
    }
    struct run_stack stack = cursor->run->stacks.items[cursor->next_stack++];
    ARRAY_RESERVE(cursor->frames, stack.depth);
    cursor->frames.count = cursor->shared = stack.shared;
    cursor->weight = stack.weight;
    struct cursor_frame below = cursor_leaf(cursor), *frames = cursor->frames.items;
    const struct spelling *spellings = cursor->catalog->spellings.items;
    const uint32_t *ids = cursor->run->frames.items + cursor->next_frame;
    for (size_t i = stack.shared; i < stack.depth; i++, ids++)
        call(&frames[i], i ? &frames[i - 1] : &below, *ids, &spellings[*ids]);
    cursor->frames.count = stack.depth;
    cursor->next_frame += stack.depth - stack.shared;
    if (stack.shared <= cursor->lead)
        find_thread(cursor);
    return true;
}
