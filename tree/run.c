#include "tree/run.h"

void run_free(struct run *run)
{
    free(run->stacks.items);
    free(run->frames.items);
    trace_free(&run->trace);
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
