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

/* One result a file, in their order; a failure does not stop the others. */
struct loaded_file *load_files(const input_files *files, const struct read_options *options,
                               struct catalog *catalog);
void loaded_files_free(struct loaded_file *loaded, size_t count);
