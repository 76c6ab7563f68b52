/* The files behind a command's sides, read once. */
#pragma once

#include "cli/settings.h"
#include "parse/load.h"

struct inputs {
    struct cores cores;
    struct catalog catalog;
    struct read_options options; /* with which they were read */
    input_files files;
    struct loaded_file *loaded; /* parallel to files */
};

void inputs_init(struct inputs *inputs, const struct settings *settings);
void inputs_free(struct inputs *inputs);

/* Add the files that the paths stand for. */
int inputs_add(struct inputs *inputs, const argument_list *paths, struct error *err);

/* Read all that were added; or, once all are added, those from `first` up to `end`. */
void inputs_load(struct inputs *inputs, const struct read_options *options);
void inputs_load_part(struct inputs *inputs, size_t first, size_t end, const struct read_options *options);

/* Make a side of the files from `first` up to `end`, and print their warnings. Fails if one is damaged. */
int inputs_gather(struct inputs *inputs, size_t first, size_t end, struct side *side, struct error *err);

/* One line for those of the files that are of no known kind. */
void inputs_warn_of_unknown(const struct inputs *inputs, size_t first, size_t end);

/* Whether the path leads to a file that was read as a profile. */
bool inputs_hold(const struct inputs *inputs, const char *path);
