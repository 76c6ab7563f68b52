/* From the paths that a user gives to the files that they stand for. */
#pragma once

#include <stdbool.h>

#include "base/error.h"
#include "base/memory.h"

struct input_file {
    char *path;
    bool named; /* as a profile: by the user, or, if it is empty and so has no kind, by its extension */
};

typedef ARRAY(struct input_file) input_files;

/* Append the file, or every regular file below the folder, once each and in natural order. */
int paths_expand(const char *path, input_files *files, struct error *err);
void input_files_free(input_files *files);

/* The paths of a folder's entries, in natural order: warmup-5 before warmup-250. */
int paths_list_folder(const char *folder, string_list *entries, struct error *err);

/* Whether the name, with or without that of a compression, ends like a profile's. */
bool paths_named_like_profile(const char *path);

/* A new string: the last component, without the extensions of profiles and of compression. */
char *paths_stem(const char *path);
