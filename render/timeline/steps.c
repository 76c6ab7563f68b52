#include "render/timeline/steps.h"

struct open_frame {
    uint32_t node, step;
};

void steps_init(struct steps *steps)
{
    *steps = (struct steps){0};
    ARRAY_PUSH(steps->all, (struct step){0});
    hash_index_init(&steps->index);
}

void steps_free(struct steps *steps)
{
    free(steps->all.items);
    hash_index_free(&steps->index);
}

static bool is_step(const struct step *known, struct step step)
{
    return known->parent == step.parent && known->node == step.node && known->type == step.type;
}

static uint32_t add_step(struct steps *steps, struct step step)
{
    uint32_t *first = &steps->all.items[step.parent].first_child;
    if (!*first) {
        *first = (uint32_t)steps->all.count;
    } else if (is_step(&steps->all.items[*first], step)) {
        return *first;
    } else {
        uint64_t hash = hash_pair(step.parent, (uint64_t)step.node * FRAME_TYPE_COUNT + step.type);
        struct hash_probe probe = hash_index_probe(&steps->index, hash);
        for (uint32_t id; hash_index_next(&steps->index, &probe, &id);)
            if (is_step(&steps->all.items[id], step))
                return id;
        hash_index_add(&steps->index, hash, (uint32_t)steps->all.count);
    }
    ARRAY_PUSH(steps->all, step);
    return (uint32_t)steps->all.count - 1;
}

struct stepped_stack *steps_add_run(struct steps *steps, const struct tree *tree, const struct column *column,
                                    const struct column_run *run)
{
    struct run_part whole = run_part_whole(run->named.info->run);
    struct stepped_stack *stacks = memory_zeroed(whole.run->stacks.count, sizeof *stacks);
    ARRAY(struct open_frame) path = {memory_zeroed(1, sizeof *path.items), .capacity = 1};
    struct interpreter interpreter = interpreter_start(&run->named, &whole);
    size_t next_leaf = run->first_leaf;
    ARRAY_RESERVE(steps->all, steps->all.count + whole.run->frames.count);
    for (struct stack stack; interpreter_next(&interpreter, &stack); path.count = stack.depth + 1) {
        ARRAY_RESERVE(path, stack.depth + 1);
        /* Down from the leaf, as far as the stack differs from the one before. */
        size_t kept = stack.depth + 1;
        for (uint32_t node = column->leaves.items[next_leaf++].node; kept;
             node = tree->nodes.items[node].parent) {
            if (kept <= path.count && kept <= stack.shared + 1 && path.items[kept - 1].node == node)
                break;
            path.items[--kept].node = node;
        }
        for (size_t i = kept; i <= stack.depth; i++)
            path.items[i].step = add_step(
                steps, (struct step){i ? path.items[i - 1].step : 0, path.items[i].node,
                                     i ? stack.frames[i - 1].type : FRAME_NATIVE, path.items[i > 0].node});
        stacks[interpreter.cursor.next_stack - 1] =
            (struct stepped_stack){path.items[stack.depth].step, interpreter.cursor.thread, stack.class};
    }
    free(path.items);
    return stacks;
}
