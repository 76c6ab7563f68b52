/* The files in a zip or a tar, packed or not. They are read into memory; nothing is written to disk. */
#pragma once

#include "parse/input_file.h"

/* A jar is a zip too, so in a folder only the name says that a file is there for what it holds. */
bool named_like_archive(const char *path);

/* Whether it is a regular file that starts like an archive. */
bool is_archive(const char *path);
bool starts_like_archive(struct source *source);

/* Append its regular files, and in place of an archive within it that one's. The caller frees them. */
int archive_list(const char *path, input_files *members, struct error *err);
