#include "tree/branches.h"

#include "tree/matched_stack.h"

/* The start of the previous branch, which the next can share only if all of this is the same. */
struct trunk {
    uint32_t length, thread;
    struct sample_class class;
};

static uint32_t add_trunk(struct branches *branches, const struct tree_shape *shape,
                          const struct stack *stack)
{
    size_t before = branches->nodes.count;
    if (shape->by_role)
        ARRAY_PUSH(branches->nodes,
                   (struct branch_node){shape->role_names[stack->class.role], NODE_ROLE, FRAME_NATIVE});
    if (shape->by_thread && stack->thread != INTERN_NONE)
        ARRAY_PUSH(branches->nodes, (struct branch_node){stack->thread, NODE_THREAD, FRAME_NATIVE});
    return (uint32_t)(1 + branches->nodes.count - before);
}

static bool is_jvm_work(struct sample_class class)
{
    return class.role > ROLE_APP && state_is_awake(class.state);
}

static void add_frames(struct branches *branches, const struct stack *stack, bool reverse)
{
    ARRAY_RESERVE(branches->nodes, branches->nodes.count + stack->depth);
    struct branch_node *nodes = branches->nodes.items + branches->nodes.count;
    for (size_t i = stack->shared; i < stack->depth; i++) {
        const struct frame *frame = &stack->frames[reverse ? stack->depth - 1 - i : i];
        *nodes++ = (struct branch_node){frame->name, NODE_FRAME, frame->type,
                                        is_jvm_work(stack->class) ? stack->class.activity : frame->activity};
    }
    branches->nodes.count += stack->depth - stack->shared;
}

/* Returns whether any frame is left. */
static bool focus_stack(const bool *in_focus, struct stack *stack)
{
    bool thread_matches = stack->thread != INTERN_NONE && in_focus[stack->thread];
    for (; !thread_matches && stack->depth && !in_focus[stack->frames->name]; stack->depth--)
        stack->frames++;
    return stack->depth;
}

void branches_find(struct branches *branches, const struct tree_shape *shape, const struct named_run *named,
                   const struct run_part *part)
{
    branches->stacks.count = branches->nodes.count = 0;
    struct trunk trunk = {0};
    struct matched_frames matched = {0};
    struct interpreter interpreter = interpreter_start(named, part);
    for (struct stack stack; interpreter_next(&interpreter, &stack);) {
        size_t first_node = branches->nodes.count, kept = 0;
        if (shape->matches)
            stack_apply_matches(&stack, named, shape->matches, &matched);
        if (shape_unshares(shape))
            stack.shared = 0;
        if (!shape->in_focus || focus_stack(shape->in_focus, &stack)) {
            if (trunk.length && stack.class.role == trunk.class.role &&
                is_jvm_work(stack.class) == is_jvm_work(trunk.class) && stack.thread == trunk.thread) {
                kept = trunk.length + stack.shared;
            } else {
                trunk = (struct trunk){add_trunk(branches, shape, &stack), stack.thread, stack.class};
                stack.shared = 0;
            }
            add_frames(branches, &stack, shape->reverse);
        }
        ARRAY_PUSH(branches->stacks,
                   (struct branch){{stack.weight, 0, stack.method, stack.caller, stack.class},
                                   (uint32_t)interpreter.cursor.next_stack - 1,
                                   (uint32_t)kept,
                                   (uint32_t)first_node,
                                   (uint32_t)(branches->nodes.count - first_node)});
    }
    free(matched.frames.items);
}

void branches_free(struct branches *branches)
{
    free(branches->stacks.items);
    free(branches->nodes.items);
}
