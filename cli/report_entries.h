/* From a folder to the entries of a history. Those that the cache knows are read only when a step needs them.
 */
#pragma once

#include "cli/inputs.h"
#include "cli/report_cache.h"
#include "cli/report_source.h"
#include "diff/history/history.h"

struct report_entries {
    struct inputs inputs;
    const struct read_options *options;
    source_list sources;   /* in the end, parallel to the history's entries */
    const char *misplaced; /* the label of an entry whose place in the order is a guess, or NULL */
    bool are_sides;        /* of one `jflame record` */
};

/* List all entries but hidden ones and `output`. A damaged one gets an error, and is no failure. */
int report_entries_list(struct report_entries *entries, struct history *history, const char *output,
                        struct report_cache *cache, struct error *err);

/* Give the span's entries their recordings. */
int report_entries_read(struct report_entries *entries, struct history *history, struct span span,
                        struct error *err);

void report_entries_free(struct report_entries *entries);
