#include "tree/path/path_run.h"

#include <math.h>

const char *const gap_names[GAP_COUNT] = {
    [GAP_LAUNCH] = "[launch]",
    [GAP_UNSAMPLED] = "[not sampled]",
    [GAP_UNSEEN] = "[cause not seen]",
    [GAP_VIRTUAL] = "[probably a virtual thread]",
    [GAP_PROBE] = "[until Ready was seen]",
    [GAP_OVERDUE] = "[after the last sample]",
};

struct writer {
    struct catalog *catalog;
    const struct spans *spans;
    const struct path *path;
    uint32_t gap_frames[GAP_COUNT];
    uint32_t *thread_frames; /* by footing */
    frame_list frames, previous, stack, footings;
};

/* A thread that was waited for is named as its pool, so that the runs agree. */
static void name_threads(struct writer *writer)
{
    struct catalog *catalog = writer->catalog;
    size_t count = writer->path->footings.count;
    const char **threads = memory_zeroed(count, sizeof *threads);
    for (size_t i = 0; i < count; i++)
        threads[i] = frame_name(catalog, writer->path->footings.items[i].thread);
    writer->thread_frames = catalog_name_threads(catalog, threads, count, true);
    free((void *)threads);
    for (size_t i = 1; i < count; i++) {
        const char *bracketed = catalog_text(catalog, writer->thread_frames[i]);
        struct recorded_frame frame = thread_frame(bracketed + 1, strlen(bracketed) - 2, -1);
        frame.lead = LEAD_AWAITED;
        writer->thread_frames[i] = catalog_add_frame(catalog, frame);
    }
    uint32_t startup = writer->path->footings.items->thread;
    writer->thread_frames[0] = startup != INTERN_NONE
                                   ? startup
                                   : catalog_add_frame(catalog, thread_frame("main", strlen("main"), -1));
}

/* Of a wait that another stack will stand on, only as far as the call that waited. */
static void add_stack(struct writer *writer, uint32_t stack, bool is_footing)
{
    if (stack == NO_STACK)
        return;
    writer->stack.count = 0;
    traced_stacks_frames(&writer->spans->stacks, stack, &writer->stack);
    size_t end = is_footing ? 1 : writer->stack.count, last_java = 1;
    for (size_t i = 1; is_footing && i < writer->stack.count; i++) {
        enum origin origin = writer->catalog->spellings.items[writer->stack.items[i]].origin;
        end = origin > ORIGIN_JDK ||
                      (origin == ORIGIN_JDK &&
                       writer->catalog->spellings.items[writer->stack.items[i - 1]].origin > ORIGIN_JDK)
                  ? i + 1
                  : end;
        last_java = origin ? i + 1 : last_java;
    }
    for (size_t i = 1; i < (end > 1 ? end : last_java); i++)
        ARRAY_PUSH(writer->frames, writer->stack.items[i]);
}

static void spell_piece(struct writer *writer, const struct path_piece *piece)
{
    const struct footing *footings = writer->path->footings.items;
    writer->frames.count = 0;
    for (uint32_t at = piece->footing; at; at = footings[at].below)
        ARRAY_PUSH(writer->footings, at);
    ARRAY_PUSH(writer->frames, writer->thread_frames[0]);
    while (writer->footings.count) {
        uint32_t at = writer->footings.items[--writer->footings.count];
        add_stack(writer, footings[at].stack, true);
        ARRAY_PUSH(writer->frames, writer->thread_frames[at]);
    }
    add_stack(writer, piece->stack, piece->gap);
    if (piece->gap)
        ARRAY_PUSH(writer->frames, writer->gap_frames[piece->gap]);
}

static int compare_pieces(const void *left, const void *right)
{
    const struct path_piece *a = left, *b = right;
    if (a->footing != b->footing)
        return a->footing < b->footing ? -1 : 1;
    if (a->stack != b->stack)
        return a->stack < b->stack ? -1 : 1;
    return a->gap != b->gap ? a->gap - b->gap : a->state - b->state;
}

/* The path's trace has a lane for each thread that it passes through. */
static struct lane *lane_of(const struct writer *writer, struct trace *trace, uint32_t footing)
{
    uint32_t thread = writer->path->footings.items[footing].thread;
    long id = thread == INTERN_NONE ? -1 : frame_table_get(&writer->catalog->frames, thread).thread_id;
    for (size_t i = trace->lanes.count; i-- > 0;)
        if (trace->lanes.items[i].thread_id == id)
            return &trace->lanes.items[i];
    ARRAY_PUSH(trace->lanes, (struct lane){id});
    return &ARRAY_LAST(trace->lanes);
}

struct run path_run(struct catalog *catalog, const struct spans *spans, struct path *path,
                    struct run_header header)
{
    struct writer writer = {catalog, spans, path};
    for (enum gap gap = GAP_NONE + 1; gap < GAP_COUNT; gap++)
        writer.gap_frames[gap] =
            catalog_add_frame(catalog, code_frame(gap_names[gap], strlen(gap_names[gap]), FRAME_NATIVE));
    name_threads(&writer);
    struct run run = {header};
    run.header.derived = true;
    ARRAY_SORT(path->pieces, compare_pieces);
    ARRAY_EACH (piece, path->pieces) {
        double weight = ceil(piece->length_ms * 1e6);
        if (piece == path->pieces.items || compare_pieces(piece, piece - 1)) {
            spell_piece(&writer, piece);
            uint32_t shared = 0;
            while (shared < writer.frames.count && shared < writer.previous.count &&
                   writer.frames.items[shared] == writer.previous.items[shared])
                shared++;
            run_append(&run, writer.frames.items,
                       (struct run_stack){shared, (uint32_t)writer.frames.count, .state = piece->state});
            frame_list spare = writer.previous;
            writer.previous = writer.frames;
            writer.frames = spare;
        }
        ARRAY_LAST(run.stacks).weight += weight;
        run.total += weight;
        struct lane *lane = lane_of(&writer, &run.trace, piece->footing);
        ARRAY_PUSH(lane->samples,
                   (struct timed_sample){(uint32_t)run.stacks.count - 1, SAMPLE_UNSTATED, piece->from_ms,
                                         piece->to_ms - piece->from_ms, (float)weight});
    }
    trace_sort(&run.trace);
    free(writer.thread_frames);
    free(writer.frames.items);
    free(writer.previous.items);
    free(writer.stack.items);
    free(writer.footings.items);
    return run;
}
