/* From the paths that a user gives to the files that they stand for. */
#pragma once

#include "parse/input_file.h"

/* Append the file, or every regular file below the folder or in the archive, once each and in natural order.
 */
int paths_expand(const char *path, input_files *files, struct error *err);

/* The paths of a folder's entries, in natural order: warmup-5 before warmup-250. */
int paths_list_folder(const char *folder, string_list *entries, struct error *err);

/* Whether the name, with or without that of a compression, ends like a profile's. */
bool paths_named_like_profile(const char *path);

/* A new string: the last component, without the extensions of profiles and of compression. */
char *paths_stem(const char *path);
