#include "tree/path/stacks.h"

#include "tree/cursor.h"

/* Code that the JDK calls back is not part of a wait further down. */
static uint8_t clues_after(uint8_t clues, const struct spelling *callee)
{
    enum { OF_A_WAIT = CLUE_AWAITS | CLUE_AWAITS_TASK | CLUE_LISTENS | CLUE_PAUSED };
    return (callee->origin > ORIGIN_JDK ? clues & ~OF_A_WAIT : clues) | callee->clues;
}

/* HotSpot waits for a monitor in timed steps, but does not give up. */
static uint32_t traits_of(const struct cursor *cursor)
{
    uint32_t traits = cursor_leaf(cursor)->traits;
    for (size_t i = cursor->frames.count; traits & TRAIT_TIMED && i-- > 0;) {
        uint32_t own = cursor->catalog->spellings.items[cursor->frames.items[i].spelling].traits;
        if (own & TRAIT_JAVA)
            break;
        if (own & TRAIT_HELD_UP)
            return traits & ~(uint32_t)TRAIT_TIMED;
    }
    return traits;
}

static void add_run(struct traced_stacks *stacks, const struct run *run)
{
    const struct spelling *spellings = stacks->catalog->spellings.items;
    uint32_t first = (uint32_t)stacks->all.count, first_frame = 0;
    ARRAY(uint8_t) clues = {0}; /* by depth */
    ARRAY_PUSH(clues, 0);
    struct run_part whole = run_part_whole(run);
    for (struct cursor cursor = cursor_start(stacks->catalog, &whole); cursor_next(&cursor);) {
        for (clues.count = cursor.shared + 1; clues.count <= cursor.frames.count;)
            ARRAY_PUSH(clues, clues_after(ARRAY_LAST(clues),
                                          &spellings[cursor.frames.items[clues.count - 1].spelling]));
        uint32_t earlier = (uint32_t)stacks->all.count - 1;
        while (cursor.shared && run->stacks.items[earlier - first].shared >= cursor.shared)
            earlier = stacks->all.items[earlier].earlier;
        const struct cursor_frame *leaf = cursor_leaf(&cursor);
        ARRAY_PUSH(stacks->all,
                   (struct traced_stack){traits_of(&cursor), cursor.thread,
                                         leaf->outsider != INTERN_NONE ? leaf->outsider : leaf->method,
                                         first_frame, earlier, ARRAY_LAST(clues), cursor_is_parked(&cursor),
                                         leaf->outsider != INTERN_NONE && leaf->spelling == leaf->outsider});
        first_frame = (uint32_t)cursor.next_frame;
    }
    free(clues.items);
}

struct traced_stacks traced_stacks_make(const struct catalog *catalog, const struct run *cpu,
                                        const struct run *wall)
{
    struct traced_stacks stacks = {catalog, {cpu, wall}};
    ARRAY_RESERVE(stacks.all, (cpu ? cpu->stacks.count : 0) + (wall ? wall->stacks.count : 0));
    for (int source = 0; source < SOURCES; source++) {
        stacks.firsts[source] = (uint32_t)stacks.all.count;
        if (stacks.runs[source])
            add_run(&stacks, stacks.runs[source]);
    }
    return stacks;
}

void traced_stacks_frames(const struct traced_stacks *stacks, uint32_t stack, frame_list *frames)
{
    int source = stack >= stacks->firsts[WALL_SOURCE] ? WALL_SOURCE : CPU_SOURCE;
    const struct run *run = stacks->runs[source];
    size_t start = frames->count, missing = run->stacks.items[stack - stacks->firsts[source]].depth;
    ARRAY_RESERVE(*frames, start + missing);
    frames->count += missing;
    for (; missing; stack = stacks->all.items[stack].earlier) {
        size_t shared = run->stacks.items[stack - stacks->firsts[source]].shared;
        if (shared < missing)
            memcpy(frames->items + start + shared, run->frames.items + stacks->all.items[stack].first_frame,
                   (missing - shared) * sizeof *frames->items);
        missing = shared < missing ? shared : missing;
    }
}

bool frames_are_alike(const struct catalog *catalog, uint32_t a, uint32_t b)
{
    return a == b || strcmp(frame_name(catalog, a), frame_name(catalog, b)) == 0;
}
