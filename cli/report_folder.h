/* A report's folder. Its report.json lists jflame's files, and only those are replaced or removed. */
#pragma once

#include <stdbool.h>

#include "cli/staging.h"

struct report_folder {
    const char *path;
    bool created;
    string_list former, files;
    struct staging staging;
};

/* Create the folder if need be. Call report_folder_finish, even on failure. */
int report_folder_begin(struct report_folder *folder, const char *path, struct error *err);

/* Returns NULL on failure, as when a file of this name is not jflame's. */
FILE *report_folder_open(struct report_folder *folder, const char *name, struct error *err);

/* A new string: a file name for `label` that no file of this report has yet. */
char *report_folder_name(const struct report_folder *folder, const char *prefix, const char *label,
                         const char *extension);

/* As staging_finish; on success, the former files that were not written again go. */
int report_folder_finish(struct report_folder *folder, int status, struct error *err);
