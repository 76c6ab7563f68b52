/*
 * A JSON file whose bulk is in a few long lists. As one document it would take 15 times its size, so the
 * lists stay text, in pieces, and are decoded a piece at a time on all cores.
 */
#pragma once

#include "base/memory.h"
#include "base/pipeline.h"
#include "base/text.h"
#include "parse/json_file.h"

struct json_outline {
    json_t *root; /* in which each long list holds the numbers of its pieces */
    struct text file;
    ARRAY(struct range) pieces;
    const char *path; /* for errors */
    struct cores *cores;
};

/* The long lists are those that lie within `depth` containers. The caller frees the outline, even on failure.
 */
int json_outline_read(struct json_outline *outline, struct source *source, const char *path, int depth,
                      struct error *err);
void json_outline_free(struct json_outline *outline);

/* Hand the elements of a long list to `visit`, in order, until it fails. Any other value has none. */
int json_outline_each(const struct json_outline *outline, const json_t *list,
                      int (*visit)(void *context, json_t *element), void *context, struct error *err);
