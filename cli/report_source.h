/* What an entry of a report is on disk. */
#pragma once

#include "tree/tree.h"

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
