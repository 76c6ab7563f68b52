/* What `render` and `diff` share: from paths to written outputs and a summary. */
#pragma once

#include "cli/settings.h"

struct request {
    /* One list a side. With settings->read.two_counts, the first list's only file holds both sides. */
    const argument_list *paths;
    int side_count;
    const char *stem; /* names the default outputs */
    bool merge;       /* collapsed output sums the runs */
};

/* Returns an exit status, or -1. */
int present_sides(const struct settings *settings, const struct request *request, struct error *err);
