#include "tree/scan.h"

#include "tree/cursor.h"

static void note_frames(struct scan *scan, const struct cursor *cursor)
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
            ARRAY_PUSH(scan->native_wrappers, frames[i - 1].spelling);
    }
    scan->jvm |= jvm;
    scan->has_tiers |= has_tiers;
    scan->has_signatures |= has_signatures;
}

void thread_sums_add(struct thread_sums *thread, struct thread_sums more)
{
    thread->traits |= more.traits;

    thread->thread_rule = more.thread_rule > thread->thread_rule ? more.thread_rule : thread->thread_rule;
}

static void note_thread(struct scan *scan, struct thread_sums more)
{
    if (!scan->threads.count || ARRAY_LAST(scan->threads).spelling != more.spelling)
        ARRAY_PUSH(scan->threads, (struct thread_sums){more.spelling});
    thread_sums_add(&ARRAY_LAST(scan->threads), more);
}

static void note_stack(struct scan *scan, const struct cursor *cursor)
{
    const struct cursor_frame *leaf = cursor_leaf(cursor);
    double parked = cursor_is_parked(cursor) ? cursor->weight : 0;
    scan->traits |= leaf->traits;
    scan->parked += parked;
    scan->parked_in_vm += leaf->traits & TRAIT_VM_THREAD ? parked : 0;
    if (leaf->spelling != INTERN_NONE && cursor->catalog->spellings.items[leaf->spelling].is_class)
        scan->class_leaves += cursor->weight;
    if (cursor->thread != INTERN_NONE)
        note_thread(scan, (struct thread_sums){cursor->thread, leaf->traits, leaf->context.thread_rule});
}

struct scan_job {
    const struct catalog *catalog;
    struct run_part part; /* of the whole run: what is left of it */
    struct scan scan;
};

static bool take_part(void *whole, void *item)
{
    return run_part_take(&((struct scan_job *)whole)->part, &((struct scan_job *)item)->part, false);
}

static void scan_part(void *whole, void *item)
{
    struct scan_job *one = item;
    scan_free(&one->scan);
    one->scan = (struct scan){0};
    for (struct cursor cursor = cursor_start(((struct scan_job *)whole)->catalog, &one->part);
         cursor_next(&cursor);) {
        note_frames(&one->scan, &cursor);
        note_stack(&one->scan, &cursor);
    }
}

static bool add_part(void *whole, void *item)
{
    struct scan *sum = &((struct scan_job *)whole)->scan, *part = &((struct scan_job *)item)->scan;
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
    struct scan_job *one = item;
    free(one->part.callers.items);
    scan_free(&one->scan);
}

const struct scan *scan_run(const struct catalog *catalog, const struct run *run)
{
    if (run->scan)
        return run->scan;
    struct scan_job whole = {catalog, run_part_whole(run)};
    pipeline_run(&(struct pipeline){&whole, sizeof whole, take_part, scan_part, add_part, release_part},
                 catalog->cores);
    free(whole.part.callers.items);
    ARRAY_SORT(whole.scan.threads, memory_compare_ids);
    ARRAY_SORT(whole.scan.native_wrappers, memory_compare_ids);
    struct scan *scan = memcpy(memory_resize(NULL, 1, sizeof *scan), &whole.scan, sizeof *scan), *none = NULL;
    if (!atomic_compare_exchange_strong(&((struct run *)run)->scan, &none, scan)) {
        scan_free(scan);
        free(scan);
    }
    return run->scan;
}
