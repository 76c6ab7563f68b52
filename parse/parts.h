/* One run may lie in many files, as when each thread dump of a series was saved by itself. */
#pragma once

#include "parse/load.h"

/* Read each series among a side's files as one. Its first file gets the recording, and the others none. */
int parts_join(struct loaded_file *loaded, size_t count, const struct read_options *options,
               struct catalog *catalog, struct error *err);
