/* A report's folder. Its report.json lists jflame's files, and only those are replaced or removed. */
#pragma once

#include <stdbool.h>

#include "base/intern.h"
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

/* Close the file that was opened last; as finish_output. */
int report_folder_close(struct report_folder *folder, FILE *out, int status, struct error *err);

/* Whether the last report left this file; and make such a one part of this report as it is. */
bool report_folder_holds(const struct report_folder *folder, const char *name);
void report_folder_keep(struct report_folder *folder, const char *name);

/* A new string: all of a text file in a report's folder. NULL if it cannot be read. */
char *report_file_text(const char *folder, const char *name);

/* A new string: a name for an entry's page that is safe in an address and not yet taken. */
char *report_page_name(struct intern *taken, const char *label);

/* As staging_finish; on success, the former files that were not written again go. */
int report_folder_finish(struct report_folder *folder, int status, struct error *err);
