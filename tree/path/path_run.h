/* A path as a run, in which the stack of a thread that was waited for stands on the frame that waited. */
#pragma once

#include "tree/path/walk.h"

/* The names of the frames that stand for gaps. */
extern const char *const gap_names[GAP_COUNT];

/* It adds those frames, and one for each pool that was waited for, to the catalog, and sorts the pieces. */
struct run path_run(struct catalog *catalog, const struct spans *spans, struct path *path,
                    struct run_header header);
