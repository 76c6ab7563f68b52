/* Reads many files, on all cores, into one catalog of names. */
#pragma once

#include "parse/paths.h"
#include "parse/read_file.h"
#include "tree/catalog.h"

struct loaded_file {
    enum read_status status;
    struct recording recording;
    char *error; /* if it failed */
};

/* One result a file, in their order; a failure does not stop the others. A file in a folder that was made
 * from another there, as an SVG is, would count as one more run, and so is READ_COPY. */
struct loaded_file *load_files(const input_files *files, const struct read_options *options,
                               struct catalog *catalog);
void loaded_files_free(struct loaded_file *loaded, size_t count);
