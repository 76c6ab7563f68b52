#include "tree/run.h"

void recording_init(struct recording *recording, const char *path)
{
    *recording = (struct recording){.path = memory_copy_string(path)};
    intern_init(&recording->spellings);
}

void recording_free(struct recording *recording)
{
    ARRAY_EACH (run, recording->runs) {
        free(run->stacks.items);
        free(run->frames.items);
        free(run->moments.items);
    }
    free(recording->runs.items);
    free(recording->path);
    free(recording->pauses.items);
    free(recording->absence);
    facts_free(&recording->facts);
    intern_free(&recording->spellings);
    string_list_free(&recording->warnings);
}

void side_free(struct side *side)
{
    free(side->label);
    free(side->recordings.items);
    free(side->batches.items);
}
