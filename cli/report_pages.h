/* The page and the picture of a step: whether it has them, and keeping or writing them. */
#pragma once

#include "cli/report_folder.h"
#include "diff/history/history.h"

/* Its strings are its own, and NULL for what the step does not need. */
struct step_files {
    char *page, *links, *picture;
};

/* `step` has been restored from its record. */
struct step_files step_files_of(const struct history *history, const struct step *step);
void step_files_free(struct step_files *files);

/* Keep those that the record names. Returns 1 if it did, 0 if one is missing, and -1 on failure. */
int step_files_keep(const struct step_files *files, json_t *record, struct report_folder *folder,
                    struct error *err);

/* Write them, from what was made in memory, and name them in the record. */
int step_files_write(const struct step_files *files, const char *html, const struct text *png, json_t *record,
                     struct report_folder *folder, struct error *err);
