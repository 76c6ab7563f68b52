/* One file to read: on disk, or out of an archive. */
#pragma once

#include <stdbool.h>

#include "base/memory.h"
#include "parse/source.h"

struct input_file {
    char *path;     /* within an archive, as if that were a folder: art.zip/run1/facts.txt */
    bool named;     /* as a profile: by the user, or, if it is empty and so has no kind, by its extension */
    bool in_folder; /* or in an archive */
    char *archive;  /* the file on disk that it came out of, or NULL */
    char *bytes;    /* and then its content */
    size_t size;
    bool is_packed; /* the bytes are the content in a zstd frame, to save memory */
};

typedef ARRAY(struct input_file) input_files;

/* As source_open. */
struct source *input_file_open(const struct input_file *file, const char *name, byte_counter *progress,
                               struct cores *cores, struct error *err);

void input_file_free(struct input_file *file);
void input_files_free(input_files *files);
