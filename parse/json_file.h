/* A whole file as JSON. */
#pragma once

#include <jansson.h>
#include <stdbool.h>

#include "parse/source.h"

/* Whether the file starts as a JSON object, and `member`, a PCRE2 expression, is in its first part. */
bool json_file_has(const char *head, size_t length, const char *member);

/* NULL, with err filled, if it is malformed or too large. `path` is for errors. */
json_t *json_file_read(struct source *source, const char *path, struct error *err);

/* The value at a path of keys such as "state.running.startedAt", or NULL. */
json_t *json_at(json_t *value, const char *keys);

/* The string there, or "". */
const char *json_text_at(json_t *value, const char *keys);
