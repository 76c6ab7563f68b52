/* A file that holds the same recording as another is no second run, however it was packed or converted. */
#pragma once

#include "parse/load.h"

/*
 * Give such files of one side the status READ_COPY. One with times is kept, or else the first. Nor are thread
 * dumps a repeat of a profiler's samples, or one dump of a series: those get READ_OUTCLASSED.
 */
void copies_mark(const struct input_file *files, struct loaded_file *loaded, size_t count,
                 const struct catalog *catalog);
