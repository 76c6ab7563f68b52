#include "tree/route.h"

/* The start of the previous route, which the next can share only if all of this is the same. */
struct trunk {
    uint32_t length, thread;
    struct sample_class class;
};

static uint32_t add_trunk(struct routes *routes, const struct router *router, const struct stack *stack)
{
    size_t before = routes->hops.count;
    if (router->by_role)
        ARRAY_PUSH(routes->hops,
                   (struct hop){router->role_names[stack->class.role], NODE_ROLE, FRAME_NATIVE});
    if (router->by_thread && stack->thread != INTERN_NONE)
        ARRAY_PUSH(routes->hops, (struct hop){stack->thread, NODE_THREAD, FRAME_NATIVE});
    return (uint32_t)(1 + routes->hops.count - before);
}

static void add_frames(struct routes *routes, const struct stack *stack, bool reverse)
{
    bool is_jvm_work = stack->class.role > ROLE_APP && stack->class.state == STATE_RUNNING;
    ARRAY_RESERVE(routes->hops, routes->hops.count + stack->depth);
    struct hop *hops = routes->hops.items + routes->hops.count;
    for (size_t i = stack->shared; i < stack->depth; i++) {
        const struct frame *frame = &stack->frames[reverse ? stack->depth - 1 - i : i];
        *hops++ = (struct hop){frame->name, NODE_FRAME, frame->type,
                               is_jvm_work ? stack->class.activity : frame->activity};
    }
    routes->hops.count += stack->depth - stack->shared;
}

/* Returns whether any frame is left. */
static bool focus_stack(const bool *in_focus, struct stack *stack)
{
    bool thread_matches = stack->thread != INTERN_NONE && in_focus[stack->thread];
    for (; !thread_matches && stack->depth && !in_focus[stack->frames->name]; stack->depth--)
        stack->frames++;
    return stack->depth;
}

void routes_find(struct routes *routes, const struct router *router, const struct reading *reading,
                 const struct run_part *part)
{
    routes->stacks.count = routes->hops.count = 0;
    struct trunk trunk = {0};
    struct interpreter interpreter = interpreter_start(reading, part);
    for (struct stack stack; interpreter_next(&interpreter, &stack);) {
        size_t first_hop = routes->hops.count, kept = 0;
        if (router_unshares(router))
            stack.shared = 0;
        if (!router->in_focus || focus_stack(router->in_focus, &stack)) {
            if (trunk.length && stack.class.role == trunk.class.role &&
                stack.class.state == trunk.class.state && stack.thread == trunk.thread) {
                kept = trunk.length + stack.shared;
            } else {
                trunk = (struct trunk){add_trunk(routes, router, &stack), stack.thread, stack.class};
                stack.shared = 0;
            }
            add_frames(routes, &stack, router->reverse);
        }
        ARRAY_PUSH(routes->stacks, (struct route){{stack.weight, 0, stack.method, stack.caller, stack.class},
                                                  (uint32_t)interpreter.cursor.next_stack - 1,
                                                  (uint32_t)kept,
                                                  (uint32_t)first_hop,
                                                  (uint32_t)(routes->hops.count - first_hop)});
    }
}

void routes_free(struct routes *routes)
{
    free(routes->stacks.items);
    free(routes->hops.items);
}
