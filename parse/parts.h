/* One run may lie in many files: a series of thread dumps, a rotated log, or the chunks in a repository of
 * the JDK's recorder. */
#pragma once

#include "parse/load.h"

/* Read each series among a side's files as one. Its first file gets the recording, and the others none. */
int parts_join(const struct input_file *files, struct loaded_file *loaded, size_t count,
               const struct read_options *options, struct catalog *catalog, struct error *err);
