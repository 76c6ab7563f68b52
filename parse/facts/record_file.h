/* The JSON files in the folders of `jflame record`. Each opens with this key and the format's version. */
#pragma once

#include "parse/input_file.h"
#include "parse/reader.h"

#define RECORD_FORMAT_KEY "jflame_record"
enum { RECORD_FORMAT = 1 };

#define RECORD_START_FILE "start.json"
#define RECORD_LOAD_FILE "load/run.jfr"
#define RECORD_LOAD_KEY "load_window" /* its beginning and its end, in milliseconds since 1970 */

/*
 * A load's recording also holds the moments in which jcmd ends and starts. If the file is one, and the
 * options have no window, this gives them that of the load, and returns true.
 */
bool record_choose_window(const input_files *files, const struct input_file *file, struct cores *cores,
                          struct read_options *options);
