#include "tree/run.h"

const struct term state_terms[STATE_COUNT] = {
    [STATE_RUNNING] = {"running", "running"},
    [STATE_STARVED] = {"runnable", "runnable but without a CPU"},
    [STATE_PAUSED] = {"paused", "paused by the JVM"},
    [STATE_WAITING] = {"waiting", "waiting"},
    [STATE_IDLE] = {"idle", "idle"},
};

void run_append(struct run *run, const uint32_t *frames, struct run_stack stack)
{
    size_t count = stack.depth - stack.shared;
    ARRAY_RESERVE(run->frames, run->frames.count + count + 1);
    memcpy(run->frames.items + run->frames.count, frames + stack.shared, count * sizeof *frames);
    run->frames.count += count;
    run->total += stack.weight;
    ARRAY_PUSH(run->stacks, stack);
}

static void free_arrays(struct run *run)
{
    free(run->stacks.items);
    free(run->frames.items);
    trace_free(&run->trace);
    if (run->scan)
        scan_free(run->scan);
    free(run->scan);
}

void run_free(struct run *run)
{
    if (run->as_recorded)
        free_arrays(run->as_recorded);
    free(run->as_recorded);
    free_arrays(run);
    *run = (struct run){0};
}

void recording_init(struct recording *recording, const char *path)
{
    *recording = (struct recording){.path = memory_copy_string(path)};
    intern_init(&recording->frames.keys);
}

void recording_free(struct recording *recording)
{
    ARRAY_EACH (run, recording->runs)
        run_free(run);
    run_free(&recording->waits);
    free(recording->runs.items);
    free(recording->path);
    free(recording->pauses.items);
    free(recording->handovers.items);
    free(recording->absence);
    free(recording->part.text);
    free(recording->part.series);
    facts_free(&recording->facts);
    intern_free(&recording->frames.keys);
    string_list_free(&recording->warnings);
}

void side_free(struct side *side)
{
    free(side->label);
    free(side->recordings.items);
    free(side->batches.items);
}
