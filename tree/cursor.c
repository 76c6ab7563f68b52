#include "tree/cursor.h"

struct cursor cursor_start(const struct catalog *catalog, const struct run *run)
{
    return (struct cursor){.catalog = catalog, .run = run};
}

static struct cursor_frame call(struct cursor_frame caller, uint32_t id, const struct spelling *callee)
{
    struct cursor_frame frame = caller;
    frame.spelling = id;
    frame.traits |= callee->traits;
    if (callee->traits & TRAIT_MAIN_METHOD && !(caller.traits & TRAIT_JAVA))
        frame.traits |= TRAIT_STARTUP;
    if (callee->activity)
        frame.activity = callee->activity;
    if (callee->origin)
        frame.method = id;
    if (callee->origin > ORIGIN_JDK || (callee->origin && frame.origin <= ORIGIN_JDK)) {
        frame.origin = callee->origin;
        frame.caller = id;
    }
    /* Only a CPU profile sees into the kernel. */
    bool running = callee->traits & TRAIT_JAVA || callee->type == FRAME_KERNEL;
    frame.parked =
        (callee->traits & TRAIT_PARKED && callee->type != FRAME_KERNEL) || (caller.parked && !running);
    if (callee->thread)
        frame.thread_name = callee->thread;
    return frame;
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
    struct cursor_frame frame = cursor_leaf(cursor);
    while (cursor->frames.count < stack.depth) {
        uint32_t id = cursor->run->frames.items[cursor->next_frame++];
        frame = call(frame, id, &cursor->catalog->spellings.items[id]);
        cursor->frames.items[cursor->frames.count++] = frame;
    }
    if (stack.shared <= cursor->lead)
        find_thread(cursor);
    return true;
}
