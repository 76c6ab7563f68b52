/* Takes a history's steps: from the cache, or else from the recordings, side by side, and then writes their
 * pages too. */
#pragma once

#include "cli/analysis.h"
#include "cli/report_entries.h"
#include "cli/report_folder.h"

struct report_steps {
    const struct settings *settings; /* without limits, so that a step's outcome holds on later nights */
    struct history *history;
    struct report_entries *entries;
    struct report_cache *cache;
    struct report_folder *folder;
    struct fonts *fonts;
    int status; /* the first failure to read or write, after which no step is taken */
    struct error *err;
};

struct examiner report_examiner(struct report_steps *steps);

/* Study a step afresh. The caller frees the analysis, even on failure. */
int report_study(struct report_steps *steps, const struct step *step, const struct settings *settings,
                 struct analysis *analysis);
