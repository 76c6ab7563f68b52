/* From a folder to the entries of a history. Those that the cache knows are read only when a step needs them.
 */
#pragma once

#include "cli/inputs.h"
#include "cli/report_cache.h"
#include "diff/history/history.h"

/* What an entry is on disk. */
struct entry_source {
    char *path, *label;
    size_t first_file, end_file;
    uint64_t content, key; /* hashes: of its files; and of those, its path and its label */
    unsigned position;     /* see struct recording */
    bool is_loaded, is_left_out;
    struct side side; /* these two until the history takes them */
    char *error;
};

typedef ARRAY(struct entry_source) source_list;

struct report_entries {
    struct inputs inputs;
    const struct read_options *options;
    source_list sources;   /* in the end, parallel to the history's entries */
    const char *misplaced; /* the label of an entry whose place in the order is a guess, or NULL */
};

/* List all entries but hidden ones and `output`. A damaged one gets an error, and is no failure. */
int report_entries_list(struct report_entries *entries, struct history *history, const char *output,
                        struct report_cache *cache, struct error *err);

/* Give the span's entries their recordings. */
int report_entries_read(struct report_entries *entries, struct history *history, struct span span,
                        struct error *err);

void report_entries_free(struct report_entries *entries);
