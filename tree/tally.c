#include "tree/tally.h"

#include "tree/cursor.h"

static void note_frames(struct tally *tally, const struct cursor *cursor)
{
    const struct spelling *spellings = cursor->catalog->spellings.items;
    const struct cursor_frame *frames = cursor->frames.items;
    bool jvm = false, has_tiers = false, has_signatures = false;
    for (size_t i = cursor->shared, depth = cursor->frames.count; i < depth; i++) {
        const struct spelling *frame = &spellings[frames[i].spelling];
        jvm |= frame->proves_jvm;
        has_tiers |= frame->type <= FRAME_C1;
        has_signatures |= frame->has_signature;
        if (frame->traits & TRAIT_NATIVE_ENTRY && i && spellings[frames[i - 1].spelling].type == FRAME_C2)
            ARRAY_PUSH(tally->native_wrappers, frames[i - 1].spelling);
    }
    tally->jvm |= jvm;
    tally->has_tiers |= has_tiers;
    tally->has_signatures |= has_signatures;
}

void sighting_add(struct sighting *thread, struct sighting more)
{
    thread->traits |= more.traits;
    thread->weight += more.weight;
    thread->held_up += more.held_up;
    thread->thread_rule = more.thread_rule > thread->thread_rule ? more.thread_rule : thread->thread_rule;
}

static void note_thread(struct tally *tally, struct sighting more)
{
    if (!tally->threads.count || ARRAY_LAST(tally->threads).spelling != more.spelling)
        ARRAY_PUSH(tally->threads, (struct sighting){more.spelling});
    sighting_add(&ARRAY_LAST(tally->threads), more);
}

static void note_stack(struct tally *tally, const struct cursor *cursor)
{
    const struct cursor_frame *leaf = cursor_leaf(cursor);
    double parked = leaf->context.parking == PARKING_YES ? cursor->weight : 0;
    tally->traits |= leaf->traits;
    tally->parked += parked;
    tally->parked_in_vm += leaf->traits & TRAIT_VM_THREAD ? parked : 0;
    if (leaf->spelling != INTERN_NONE && cursor->catalog->spellings.items[leaf->spelling].is_class)
        tally->class_leaves += cursor->weight;
    if (cursor->thread != INTERN_NONE)
        note_thread(tally, (struct sighting){cursor->thread, leaf->traits, leaf->context.thread_rule,
                                             cursor->weight, leaf->traits & TRAIT_HELD_UP ? parked : 0});
}

struct tallying {
    const struct catalog *catalog;
    struct run_part part; /* of the whole run: what is left of it */
    struct tally tally;
};

static bool take_part(void *whole, void *item)
{
    return run_part_take(&((struct tallying *)whole)->part, &((struct tallying *)item)->part, false);
}

static void tally_part(void *whole, void *item)
{
    struct tallying *one = item;
    tally_free(&one->tally);
    one->tally = (struct tally){0};
    for (struct cursor cursor = cursor_start(((struct tallying *)whole)->catalog, &one->part);
         cursor_next(&cursor);) {
        note_frames(&one->tally, &cursor);
        note_stack(&one->tally, &cursor);
    }
}

static bool add_part(void *whole, void *item)
{
    struct tally *sum = &((struct tallying *)whole)->tally, *part = &((struct tallying *)item)->tally;
    ARRAY_EACH (thread, part->threads)
        note_thread(sum, *thread);
    ARRAY_EACH (wrapper, part->native_wrappers)
        ARRAY_PUSH(sum->native_wrappers, *wrapper);
    sum->traits |= part->traits;
    sum->jvm |= part->jvm;
    sum->has_tiers |= part->has_tiers;
    sum->has_signatures |= part->has_signatures;
    sum->parked += part->parked;
    sum->parked_in_vm += part->parked_in_vm;
    sum->class_leaves += part->class_leaves;
    return true;
}

static void release_part(void *item)
{
    struct tallying *one = item;
    free(one->part.callers.items);
    tally_free(&one->tally);
}

struct tally tally_run(const struct catalog *catalog, const struct run *run, struct cores *cores)
{
    struct tallying whole = {catalog, run_part_whole(run)};
    pipeline_run(&(struct pipeline){&whole, sizeof whole, take_part, tally_part, add_part, release_part},
                 cores);
    free(whole.part.callers.items);
    return whole.tally;
}

void tally_free(struct tally *tally)
{
    free(tally->threads.items);
    free(tally->native_wrappers.items);
}
