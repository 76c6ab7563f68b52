#include "tree/cursor.h"

/* Without branches, which would be guessed wrong at every other frame. */
static uint32_t replace_bits(uint32_t old, uint32_t new, uint32_t mask)
{
    return old ^ ((old ^ new) & mask);
}

static uint32_t mask_of_nonzero_bytes(uint32_t word)
{
    return ((word + 0x7f7f7f7f) >> 7 & 0x01010101) * 0xff;
}

static void call(struct cursor *cursor, const uint32_t *ids, size_t count)
{
    ARRAY_RESERVE(cursor->frames, cursor->frames.count + count);
    const struct spelling *spellings = cursor->catalog->spellings.items;
    struct cursor_frame at = *cursor_leaf(cursor), *frames = cursor->frames.items;
    for (size_t i = 0, depth = cursor->frames.count; i < count; i++) {
        const struct spelling *callee = &spellings[ids[i]];
        if (callee->lead == LEAD_AWAITED) /* another thread's frames begin */
            at = (struct cursor_frame){0, at.traits & (TRAIT_INCLUDED | TRAIT_EXCLUDED), INTERN_NONE,
                                       INTERN_NONE};
        if (callee->traits & TRAIT_MAIN_METHOD && !(at.traits & TRAIT_JAVA))
            at.traits |= TRAIT_STARTUP;
        at.spelling = ids[i];
        at.traits |= callee->traits;
        at.method = replace_bits(at.method, ids[i], -(uint32_t)(callee->origin != ORIGIN_NATIVE));
        at.outsider = replace_bits(at.outsider, ids[i], -(uint32_t)(callee->origin > ORIGIN_JDK));
        at.context.all =
            replace_bits(at.context.all, callee->context.all, mask_of_nonzero_bytes(callee->context.all));
        frames[depth + i] = at;
    }
    cursor->frames.count += count;
}

struct cursor cursor_start(const struct catalog *catalog, const struct run_part *part)
{
    struct cursor cursor = {catalog, part, part->first_stack, part->first_frame};
    call(&cursor, part->callers.items, part->callers.count);
    return cursor;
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
    const struct run_part *part = cursor->part;
    if (cursor->next_stack == part->end_stack) {
        free(cursor->frames.items);
        cursor->frames.items = NULL;
        return false;
    }
    struct run_stack stack = part->run->stacks.items[cursor->next_stack];
    cursor->shared = cursor->next_stack++ == part->first_stack ? 0 : stack.shared;
    cursor->frames.count = stack.shared;
    cursor->weight = stack.weight;
    cursor->state = stack.state;
    call(cursor, part->run->frames.items + cursor->next_frame, stack.depth - stack.shared);
    cursor->next_frame += stack.depth - stack.shared;
    if (cursor->shared <= cursor->lead)
        find_thread(cursor);
    return true;
}

bool cursor_is_parked(const struct cursor *cursor)
{
    const struct cursor_frame *leaf = cursor_leaf(cursor);
    return leaf->context.parking == PARKING_YES ||
           ((leaf->traits & (TRAIT_LIBC | TRAIT_JAVA)) == TRAIT_LIBC &&
            cursor->catalog->spellings.items[leaf->spelling].traits & TRAIT_LIBC);
}
