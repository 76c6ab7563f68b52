/* One file to one recording. The format is told from the content, by the table in read_file.c. */
#pragma once

#include "parse/paths.h"
#include "parse/reader.h"

/* The readers' signatures, compiled once for many files. The caller frees the list. */
pattern_list read_signatures(void);

enum read_status {
    READ_FAILED = -1,
    READ_DONE,
    READ_UNKNOWN_KIND,
    READ_COPY,
    READ_OUTCLASSED /* see copies.h */
};

/*
 * A file that the user named is an error when nothing recognises it; one that was found in a
 * folder is READ_UNKNOWN_KIND. The caller frees the recording in every case.
 */
enum read_status read_file(const struct input_file *file, const struct read_options *options,
                           const pattern_list *signatures, struct cores *cores, struct recording *recording,
                           struct error *err);
